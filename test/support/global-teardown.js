import { rmSync } from 'node:fs';

export default async function tearDown() {
  await globalThis.postgres?.destroy();
  for (const folder of globalThis.folders) rmSync(folder, { recursive: true, force: true });
}
