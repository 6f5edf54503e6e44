import { hash } from 'node:crypto';
import type { Findings } from '../support/findings.js';
import type { Rows } from './rows.js';

/** The true chain and signatures, taken from the relay and not from the service. */
export interface Beacon {
  chain: { hash: string; period: number; genesis_time: number };
  signatureOf: (round: number) => string;
}

export function checkBeacons({ rounds, ruleVersions }: Rows, truth: Beacon, findings: Findings): void {
  const { hash: chain, period, genesis_time: genesis } = truth.chain;
  const withBeacon = new Set(
    ruleVersions.filter(({ rules }) => rules.beacon).map(({ tableId, version }) => `${tableId} ${version}`),
  );
  for (const round of rounds) {
    const { id, tableId, rulesVersion, beacon, closesAt, finishedAt, status, clientSeed, voidCause } = round;
    if (!withBeacon.has(`${tableId} ${rulesVersion}`)) continue;
    const subject = `round ${id}`;
    const periods = Math.ceil((Number(closesAt) + 1000 - genesis * 1000) / (period * 1000));
    const named = beacon && `${beacon.chain} ${beacon.round}`;
    findings.compare('A round names the wrong beacon', subject, named, `${chain} ${periods + 1}`);
    const mayBeVoid = voidCause === 'failover' && Number(finishedAt) < Number(closesAt);
    if (status === 'void' && !mayBeVoid) findings.add('A beacon round was voided', subject);
    if (status !== 'settled') continue;

    const signature = truth.signatureOf(periods + 1);
    findings.compare('A round took a false beacon', subject, beacon?.signature ?? null, signature);
    const seed = hash('sha256', Buffer.from(signature, 'hex'));
    findings.compare("A round's client seed is not its beacon's", subject, clientSeed, seed);
    if (Number(finishedAt) < (genesis + periods * period) * 1000)
      findings.add('A round was dealt before its beacon was due', subject);
  }
}
