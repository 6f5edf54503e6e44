import { canonicalBetType, type Coup, haveSameShoeSettings, type Rules, settleBet } from '#baccarat';
import { type Check, checkOf, describePayment, describeStakes, type Verdict } from './checks.js';
import type { Bet, NewBet, Round } from './schemas.js';
import {
  isNextRound,
  redealRound,
  describeResult,
  hashesTo,
  sharedSeedOf,
  type ShoePosition,
} from './shoe-position.js';

export interface Verification {
  verdict: Verdict;
  checks: Check[];
}

export interface Evidence {
  /** The shoe just before the round. */
  position: ShoePosition;
  round: Round;
  /** The rules of the round's `rulesVersion`. */
  rules: Rules;
  bets: readonly Bet[];
  /** What the bettor sent, on a solo table. */
  sent?: { clientSeed: string; bets: readonly NewBet[]; rulesVersion: number };
  /** The bets as a shared table accepted them, before the deal. */
  accepted?: readonly Bet[];
  /** The result of `checkBeacon`. Without it, a beacon round is at best `inconclusive`. */
  beacon?: Check;
}

export function verificationOf(checks: Check[]): Verification {
  const has = (verdict: Verdict): boolean => checks.some((each) => each.verdict === verdict);
  return { verdict: has('failed') ? 'failed' : has('inconclusive') ? 'inconclusive' : 'verified', checks };
}

/** Deals and settles a finished round again. It needs no network. */
export function verifyRound(given: Evidence): Verification {
  // A hand that the bettor sent is a solo hand. A house that called its shoe shared could drop the seed, or void a win.
  const evidence = given.sent ? { ...given, position: { ...given.position, isShared: false } } : given;
  const { position, round, bets } = evidence;
  const { proof, result, number } = round;
  const { shoeId } = round;
  const { rounds: previous, key: previousKey, commitment } = position;
  const link = { key: proof?.key ?? null, previous, previousKey, commitment };
  const opening = [
    isNextRound(position, round)
      ? checkOf('round-is-next', { number, shoeId })
      : checkOf('round-not-next', { due: previous + 1, dueShoeId: position.shoeId, number, shoeId }),
    checkOf(
      proof?.previousKey === previousKey && hashesTo(proof.key, previousKey) ? 'key-follows' : 'key-wrong',
      link,
    ),
  ];
  if (!proof || opening.some(({ verdict }) => verdict === 'failed')) return verificationOf(opening);

  const isVoid = position.isShared && round.status === 'void';
  const coup = isVoid ? null : redealRound(position, proof).coup;
  return verificationOf([
    ...opening,
    ...checkCommitmentCameFirst(evidence),
    ...checkBeaconRule(evidence),
    ...checkRequest(evidence, proof.clientSeed),
    checkCards(result, coup),
    checkRules(evidence),
    ...checkAccepted(evidence),
    ...bets.map((bet) => checkPayout(evidence, bet, coup)),
  ]);
}

/** All that one commit writes bears one time. So nobody saw the commitment of a shoe that is as old as its first hand. */
function checkCommitmentCameFirst({ position, round }: Evidence): Check[] {
  const isUnseen = !position.isShared && round.number === 1 && round.finishedAt === position.startedAt;
  return isUnseen ? [checkOf('commitment-unseen', {})] : [];
}

function checkCards(shown: Round['result'], dealt: Coup | null): Check {
  if ((shown ? describeResult(shown) : null) !== (dealt && describeResult(dealt)))
    return checkOf('cards-wrong', { shown, dealt });
  return dealt ? checkOf('cards-match', { dealt }) : checkOf('cards-void', {});
}

function checkBeaconRule({ round, rules, beacon }: Evidence): Check[] {
  if (Boolean(rules.beacon) !== Boolean(round.beacon))
    return [checkOf(rules.beacon ? 'beacon-missing' : 'beacon-unexpected', {})];
  if (!round.beacon) return beacon ? [beacon] : [];

  const waitedMs = Date.parse(round.finishedAt ?? '') - Date.parse(round.closesAt ?? '');
  const mayBeVoid =
    waitedMs < 0 || (round.void?.cause === 'operator' && waitedMs >= rules.voidAfterSeconds * 1000);
  if (round.status === 'void' && !mayBeVoid)
    return [checkOf('beacon-voided-early', { seconds: rules.voidAfterSeconds })];
  return [beacon ?? checkOf('beacon-unchecked', {})];
}

function checkRequest({ position, round, sent, bets }: Evidence, used: string): Check[] {
  const expected = position.isShared ? sharedSeedOf(round) : sent?.clientSeed;
  if (expected === undefined) return [];
  const source = sent ? 'seed-as-sent' : expected ? 'seed-from-beacon' : 'seed-empty';
  const seed =
    used === expected ? checkOf(source, { seed: used }) : checkOf('seed-wrong', { seed: used, expected });
  if (!sent) return [seed];

  const stakesOf = (all: readonly NewBet[]): NewBet[] =>
    all.map(({ type, amount }) => ({ type: canonicalBetType(type) ?? type, amount }));
  const [asked, taken] = [stakesOf(sent.bets), stakesOf(bets)];
  return [
    seed,
    describeStakes(asked) === describeStakes(taken)
      ? checkOf('bets-as-sent', { sent: asked })
      : checkOf('bets-not-as-sent', { sent: asked, taken }),
  ];
}

function checkAccepted({ accepted = [], bets }: Evidence): Check[] {
  if (accepted.length === 0) return [];
  const lost = accepted.find(
    ({ id, type, amount }) =>
      !bets.some((bet) => bet.id === id && bet.type === type && bet.amount === amount),
  );
  return [lost ? checkOf('bet-lost', { betId: lost.id }) : checkOf('bets-as-accepted', {})];
}

function checkRules({ position, round: { rulesVersion }, rules, sent }: Evidence): Check {
  const seen = sent?.rulesVersion ?? rulesVersion;
  return seen <= rulesVersion && haveSameShoeSettings(position.settings, rules)
    ? checkOf('rules-match', { version: rulesVersion, seen })
    : checkOf('rules-wrong', { version: rulesVersion });
}

function checkPayout({ rules, position }: Evidence, bet: Bet, coup: Coup | null): Check {
  const { type, amount, settlement } = bet;
  if (!rules.bets[type]) return checkOf('bet-not-offered', { bet: { type, amount } });

  const isCancelled = position.isShared && settlement?.refundCause === 'cancel';
  const due =
    coup && !isCancelled ? settleBet(rules, bet, coup) : { outcome: 'refund', payout: amount, commission: 0 };
  return describePayment(settlement) === describePayment(due) && settlement?.stake === amount
    ? checkOf('payout-matches', { bet: { type, amount }, due })
    : checkOf('payout-wrong', { bet: { type, amount }, due, given: settlement });
}
