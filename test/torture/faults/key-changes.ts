// These are deliberate, one-time actions of an operator. Play and the other faults continue meanwhile.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Credential, endingsOf } from '../model/check-access.js';
import type { Workload } from '../workload/workload.js';
import type { Targets } from './faults.js';

const NEW_MASTER_KEY = '22'.repeat(32);
const ROTATION_ATTEMPTS = 4;
const MAX_PROBED = 40;

/**
 * Clients discard a refused credential, so this tries each ended one at every instance. The model checks the
 * responses.
 */
async function probeEnded({ access, network }: Workload, cause: string): Promise<void> {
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

export async function revokeKey({ workload }: Targets): Promise<void> {
  const [keyName = ''] = workload.keyOf('north').keyNames;
  workload.access.revocation = { keyName, askedAtMs: performance.now() };
  await workload.actor('security').client.delete(`/keys/${keyName}`);
  workload.access.revocation.answeredAtMs = performance.now();
  await sleep(2050);
  await probeEnded(workload, 'the revocation');
}

/** The command uses the same proxy as the instances, so a cut can interrupt it. It is then run again. */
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
  const { cluster, workload, auditor } = targets;
  const { settings } = cluster;
  settings.BACCARAT_MASTER_KEY = `${NEW_MASTER_KEY},${String(settings.BACCARAT_MASTER_KEY)}`;
  for (const instance of [...cluster.instances]) await cluster.replaceInstance(instance);

  workload.access.rotation = { askedAtMs: performance.now() };
  const verifierKey = await runRotate(targets);
  workload.access.rotation.answeredAtMs = performance.now();
  await probeEnded(workload, 'the rotation');
  await auditor.takeNewKey(verifierKey);

  // One instance now runs with the new key alone, which shows that nothing needs the old key any more.
  settings.BACCARAT_MASTER_KEY = NEW_MASTER_KEY;
  for (const instance of [...cluster.instances].slice(0, 1)) await cluster.replaceInstance(instance);
}
