import { rmSync } from 'node:fs';

export default async function tearDown() {
  await globalThis.postgres?.destroy();
  if (globalThis.embeddedTemplate) rmSync(globalThis.embeddedTemplate, { recursive: true, force: true });
}
