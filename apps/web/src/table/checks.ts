import type { Bet, Evidence, Verification } from '#client';
import type { Connection } from './connection.js';
import { useRead } from './use-read.js';
import type { Hand } from './view.js';

const VERIFICATIONS_KEPT = 20;

export type CheckedHand = Hand & { verification: Verification };

/** The key includes everything shown of the hand, so a verdict cannot be reused for different data. */
const checkKey = ({ round, bets }: Hand): string =>
  JSON.stringify([
    round.id,
    round.result && [round.result.player, round.result.banker].map(({ cards, total }) => [cards, total]),
    round.result && [round.result.winner, round.result.natural],
    round.proof && [round.proof.key, round.proof.previousKey, round.proof.clientSeed],
    bets.map(({ id, type, amount, settlement }) => [id, type, amount, settlement?.payout].join()).sort(),
  ]);

export function rememberVerification({ verifications }: Connection, hand: CheckedHand): void {
  verifications.set(checkKey(hand), hand.verification);
  for (const key of [...verifications.keys()].slice(0, -VERIFICATIONS_KEPT)) verifications.delete(key);
}

/** A hand is known by its place in its shoe, which its key fixes. The service could give it any id. */
const placeOf = ({ shoeId, number }: Hand['round']): string => `${shoeId} ${number}`;

export function rememberSent(
  { sentHands }: Connection,
  round: Hand['round'],
  sent: Pick<Evidence, 'position' | 'sent'>,
): void {
  sentHands.set(placeOf(round), sent);
  for (const id of [...sentHands.keys()].slice(0, -VERIFICATIONS_KEPT)) sentHands.delete(id);
}

/** A check whose evidence could not be fetched is worth another try. */
export const lacksEvidence = ({ checks }: Verification): boolean =>
  checks.some(({ code }) => code === 'evidence-unavailable');

/** `accepted` holds the bets that the service was seen to take. Returns undefined until there is a verdict. */
export function useCheck(
  connection: Connection,
  hand: Hand | undefined,
  accepted: readonly Bet[],
): CheckedHand | undefined {
  const { checker, verifications, sentHands } = connection;
  const taken = accepted.filter(({ roundId }) => roundId === hand?.round.id);
  const key = hand ? checkKey(hand) : null;
  // The seat may show another hand than the response did, so it too is held to what was sent.
  const solo = hand && sentHands.get(placeOf(hand.round));
  const { value } = useRead(connection, key && [key, taken.length, solo !== undefined].join(), async () => {
    const { round, bets } = hand as Hand;
    const verification = solo
      ? (await checker.checkSolo(solo.position, { round, bets, sent: solo.sent })).verification
      : await checker.check(round, bets, taken);
    if (lacksEvidence(verification)) throw new Error(verification.checks[0]?.detail);
    return verification;
  });
  // The verdict on a solo hand's response holds for the same hand in the seat, and is ready sooner.
  const verification = verifications.get(key ?? '') ?? value;
  return hand && verification && { ...hand, verification };
}
