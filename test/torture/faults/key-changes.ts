// What an operator does once, on purpose, while play and the other faults go on.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Credential, endingsOf } from '../model/judge-access.js';
import type { Floor } from '../workload/floor.js';
import type { Targets } from './faults.js';

const NEW_MASTER_KEY = '22'.repeat(32);
const ROTATION_ATTEMPTS = 4;
const MAX_PROBED = 40;

/** Clients drop what was refused once, so this tries it again at every instance. The model judges the answers. */
async function probeEnded({ access, network }: Floor, cause: string): Promise<void> {
  const hasEnded = (credential: Credential): boolean =>
    endingsOf(credential, access).some((ending) => ending.cause === cause && ending.isCertain);
  const ended = access.credentials.filter((each) => !each.signOut && hasEnded(each)).slice(0, MAX_PROBED);
  const request = { method: 'GET', path: '/tables/solo' } as const;
  await Promise.all(
    ended.flatMap((each) =>
      [...network.instances].map((instance) => network.attempt(instance, request, each)),
    ),
  );
}

export async function revokeKey({ floor }: Targets): Promise<void> {
  const [keyName = ''] = floor.keyOf('north').keyNames;
  floor.access.revocation = { keyName, askedAtMs: performance.now() };
  await floor.actor('security').client.delete(`/keys/${keyName}`);
  floor.access.revocation.answeredAtMs = performance.now();
  await sleep(2050);
  await probeEnded(floor, 'the revocation');
}

/** The command goes through the same proxy as the instances, so a cut can interrupt it. It is then repeated. */
async function runRotate({ cluster }: Targets): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const command = cluster.startCommand(['rotate', '--reason', 'It may have leaked']);
    const code = await command.exitCode;
    const verifierKey = /^\S+\+[0-9a-f]{8}\+\S+$/m.exec(command.output)?.[0];
    if (code === 0 && verifierKey) return verifierKey;
    if (attempt === ROTATION_ATTEMPTS) throw new Error(`It exited with ${String(code)}: ${command.output}`);
  }
}

export async function rotateMasterKey(targets: Targets): Promise<void> {
  const { cluster, floor, auditor } = targets;
  const { settings } = cluster;
  settings.BACCARAT_MASTER_KEY = `${NEW_MASTER_KEY},${String(settings.BACCARAT_MASTER_KEY)}`;
  for (const instance of [...cluster.instances]) await cluster.replaceInstance(instance);

  floor.access.rotation = { askedAtMs: performance.now() };
  const verifierKey = await runRotate(targets);
  floor.access.rotation.answeredAtMs = performance.now();
  await probeEnded(floor, 'the rotation');
  await auditor.takeNewKey(verifierKey);

  // Whatever this instance serves shows that nothing needs the old key any more.
  settings.BACCARAT_MASTER_KEY = NEW_MASTER_KEY;
  for (const instance of [...cluster.instances].slice(0, 1)) await cluster.replaceInstance(instance);
}
