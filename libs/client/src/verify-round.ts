import { canonicalBetType, type Coup, haveSameShoeSettings, type Rules, settleBet } from '#baccarat';
import type { Bet, NewBet, Round } from './schemas.js';
import {
  isNextRound,
  redealRound,
  describeResult,
  hashesTo,
  sharedSeedOf,
  type ShoePosition,
} from './shoe-position.js';

/** `inconclusive` means that no check failed, but at least one could not be completed. */
export type Verdict = 'verified' | 'inconclusive' | 'failed';

export interface Check {
  name: 'round' | 'key' | 'beacon' | 'client-seed' | 'cards' | 'rules' | 'bets' | 'payout';
  verdict: Verdict;
  /** A sentence that explains the check's result. Amounts are in minor units. */
  detail: string;
}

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

function check(name: Check['name'], passes: boolean, passedDetail: string, failedDetail: string): Check {
  return passes
    ? { name, verdict: 'verified', detail: passedDetail }
    : { name, verdict: 'failed', detail: failedDetail };
}

/** Deals and settles a finished round again. It needs no network. */
export function verifyRound(evidence: Evidence): Verification {
  const { position, round, bets } = evidence;
  const { proof, result, number } = round;
  const earlier = position.rounds === 0 ? 'the commitment' : `the key of round ${position.rounds}`;
  const chain = position.rounds === 0 ? '' : `, which leads back to the commitment ${position.commitment}`;
  const opening = [
    check(
      'round',
      isNextRound(position, round),
      `Round ${number} is the next of shoe ${position.shoeId}.`,
      `Round ${position.rounds + 1} of shoe ${position.shoeId} was due, not round ${number} of shoe ${round.shoeId}.`,
    ),
    check(
      'key',
      proof?.previousKey === position.key && hashesTo(proof.key, position.key),
      `The SHA-256 of the key ${String(proof?.key)} is ${earlier}, ${position.key}${chain}.`,
      `The key ${proof?.key ?? '(none)'} does not follow from ${earlier}, ${position.key}.`,
    ),
  ];
  if (!proof || opening.some(({ verdict }) => verdict === 'failed')) return verificationOf(opening);

  const isVoid = position.isShared && round.status === 'void';
  const coup = isVoid ? null : redealRound(position, proof).coup;
  const [dealt, shown] = [coup, result].map((each) => (each ? describeResult(each) : 'no cards'));
  return verificationOf([
    ...opening,
    ...checkBeaconRule(evidence),
    ...checkRequest(evidence, proof.clientSeed),
    check(
      'cards',
      dealt === shown,
      isVoid ? 'The round is void, and took no cards.' : `That key and seed deal ${String(dealt)}.`,
      `The service shows ${String(shown)}, but the key and seed deal ${String(dealt)}.`,
    ),
    checkRules(evidence),
    ...checkAccepted(evidence),
    ...bets.map((bet) => checkPayout(evidence, bet, coup)),
  ]);
}

function checkBeaconRule({ round, rules, beacon }: Evidence): Check[] {
  const only = (verdict: Verdict, detail: string): Check[] => [{ name: 'beacon', verdict, detail }];
  if (Boolean(rules.beacon) !== Boolean(round.beacon))
    return only(
      'failed',
      `The rules call for ${rules.beacon ? 'a beacon, but the round has none' : 'no beacon, but the round has one'}.`,
    );
  if (!round.beacon) return beacon ? [beacon] : [];

  const waitedMs = Date.parse(round.finishedAt ?? '') - Date.parse(round.closesAt ?? '');
  const mayBeVoid =
    waitedMs < 0 || (round.void?.cause === 'operator' && waitedMs >= rules.voidAfterSeconds * 1000);
  if (round.status === 'void' && !mayBeVoid)
    return only(
      'failed',
      `The close fixed the cards. Only the operator may void them, ${rules.voidAfterSeconds} seconds later.`,
    );
  return beacon ? [beacon] : only('inconclusive', 'The beacon was not checked.');
}

function checkRequest({ position, round, sent, bets }: Evidence, used: string): Check[] {
  const expected = position.isShared ? sharedSeedOf(round) : sent?.clientSeed;
  if (expected === undefined) return [];
  const seed = check(
    'client-seed',
    used === expected,
    sent
      ? `The client seed is the one sent, ${used}.`
      : expected
        ? `The client seed is the SHA-256 of the beacon's signature, ${used}.`
        : 'The client seed is empty, as in every shared round that no beacon decides.',
    `The client seed is "${used}", not "${expected}".`,
  );
  if (!sent) return [seed];

  const listOf = (all: readonly NewBet[]): string =>
    all
      .map(({ type, amount }) => `${amount} on ${canonicalBetType(type) ?? type}`)
      .sort()
      .join(', ');
  const [asked, taken] = [listOf(sent.bets), listOf(bets)];
  return [
    seed,
    check(
      'bets',
      asked === taken,
      `The bets are those sent: ${asked}.`,
      `The bets sent were ${asked}, not ${taken || 'none'}.`,
    ),
  ];
}

function checkAccepted({ accepted = [], bets }: Evidence): Check[] {
  if (accepted.length === 0) return [];
  const lost = accepted.find(
    ({ id, type, amount }) =>
      !bets.some((bet) => bet.id === id && bet.type === type && bet.amount === amount),
  );
  return [
    check(
      'bets',
      !lost,
      'Every accepted bet is there, unchanged.',
      `Bet ${String(lost?.id)} was accepted, but is missing or changed.`,
    ),
  ];
}

function checkRules({ position, round: { rulesVersion }, rules, sent }: Evidence): Check {
  const seen = sent?.rulesVersion ?? rulesVersion;
  const change = seen < rulesVersion ? `, which has replaced version ${seen}` : '';
  return check(
    'rules',
    seen <= rulesVersion && haveSameShoeSettings(position.settings, rules),
    `The shoe is set up as in version ${rulesVersion} of the table's rules${change}.`,
    `Version ${rulesVersion} of the table's rules is out of date, or is not for this kind of shoe.`,
  );
}

function checkPayout({ rules, position }: Evidence, bet: Bet, coup: Coup | null): Check {
  const { type, amount, settlement } = bet;
  const name = `${amount} on ${type}`;
  if (!rules.bets[type])
    return { name: 'payout', verdict: 'failed', detail: `The rules do not offer ${name}.` };

  const isCancelled = position.isShared && settlement?.refundCause === 'cancel';
  const due =
    coup && !isCancelled ? settleBet(rules, bet, coup) : { outcome: 'refund', payout: amount, commission: 0 };
  const describe = ({ outcome, payout, commission }: typeof due): string =>
    `${outcome}, payout ${payout}, commission ${commission}`;
  const given = settlement ? describe(settlement) : 'nothing';
  return check(
    'payout',
    given === describe(due) && settlement?.stake === amount,
    `${name}: ${given}, as the rules say.`,
    `${name}: the rules say ${describe(due)}, but the service gave ${given}.`,
  );
}
