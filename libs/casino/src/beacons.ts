// A beacon is a public random value that is published after betting closes. It is the client seed of its round.
import { beaconRoundFor } from '#beacon';
import { isBettingOpen } from './bets.js';
import type { DecisionContext } from './decision.js';
import type { RecordFields, RoundBeacon } from './records.js';
import { Refusal } from './refusals.js';
import type { RoundRow } from './rows.js';
import { secondsAfter } from './time.js';

export function chooseBeacon(
  { now, beacons }: DecisionContext,
  closesAt: string,
): RecordFields['round-opened']['beacon'] | Refusal {
  const current = beacons?.current();
  if (!current) return new Refusal('unavailable', 'No relay of the beacon answers, so no round opens.');
  // If the database's clock were slow, the round would name a beacon that is already published.
  if (Date.parse(now) < current.newestAtMs)
    return new Refusal('unavailable', "The database's clock trails the beacon, so no round opens.");
  return { chain: current.chain, round: beaconRoundFor(current.chain, closesAt) };
}

/** Returns the round's beacon, with its signature if that is known. */
export const beaconOf = ({ beacons }: DecisionContext, { beacon }: RoundRow): RoundBeacon | undefined =>
  beacon ? { ...beacon, signature: beacons?.signatureOf(beacon) ?? null } : undefined;

/** Once betting has closed, the beacon alone decides the cards, so the house may not choose to void the round. */
export const isAwaitingBeacon = (context: DecisionContext, round: RoundRow): boolean =>
  round.beacon !== null && !isBettingOpen(context, round);

export function checkVoidAwaitingBeacon(
  context: DecisionContext,
  round: RoundRow,
  voidAfterSeconds: number,
  isByOperator: boolean,
): Refusal | undefined {
  const from = secondsAfter(round.closesAt ?? round.openedAt, voidAfterSeconds);
  if (isByOperator && context.now >= from) return undefined;
  return new Refusal(
    'betting-closed',
    `This round waits for its beacon, and cannot be voided before ${from}.`,
  );
}
