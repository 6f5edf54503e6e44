// Every finding that a round's check can report. A front end words them in its own language by `code` and `values`.
import type { Round } from './schemas.js';
import { describeResult } from './shoe-position.js';

/** `inconclusive` means that no check failed, but at least one could not be completed. */
export type Verdict = 'verified' | 'inconclusive' | 'failed';

type CheckName = 'round' | 'key' | 'beacon' | 'client-seed' | 'cards' | 'rules' | 'bets' | 'payout';
type Stake = { type: string; amount: number };
type Payment = { outcome: string; payout: number; commission: number };
type Close = Pick<Round, 'closesAt' | 'beacon'>;
type DueBeacon = { beacon: number; chainName: string; dueAt: string };
/** `previous` is the number of the round whose key `previousKey` is, or 0 for the commitment. */
type KeyLink = { key: string | null; previous: number; previousKey: string; commitment: string };

const earlierKey = ({ previous, previousKey }: KeyLink): string =>
  `${previous === 0 ? 'the commitment' : `the key of round ${previous}`}, ${previousKey}`;
const cards = (result: Round['result']): string => (result ? describeResult(result) : 'no cards');
const stake = ({ type, amount }: Stake): string => `${amount} on ${type}`;
export const describeStakes = (all: readonly Stake[]): string => all.map(stake).sort().join(', ') || 'none';
export const describePayment = (payment: Payment | null): string =>
  payment ? `${payment.outcome}, payout ${payment.payout}, commission ${payment.commission}` : 'nothing';
export const describeClose = ({ closesAt, beacon }: Close): string =>
  `closes at ${String(closesAt)} with ${beacon ? `beacon ${beacon.round} of chain ${beacon.chain}` : 'no beacon'}`;
const dueBeacon = ({ beacon, chainName, dueAt }: DueBeacon): string =>
  `Beacon ${beacon} of ${chainName}, due at ${dueAt},`;

interface Finding<Values> {
  name: CheckName;
  verdict: Verdict;
  describe: (values: Values) => string;
}

const findingWith =
  (verdict: Verdict) =>
  <Values = object>(name: CheckName, describe: (values: Values) => string): Finding<Values> => ({
    name,
    verdict,
    describe,
  });
const verified = findingWith('verified');
const inconclusive = findingWith('inconclusive');
const failed = findingWith('failed');

const FINDINGS = {
  'round-is-next': verified(
    'round',
    ({ number, shoeId }: { number: number; shoeId: string }) =>
      `Round ${number} is the next of shoe ${shoeId}.`,
  ),
  'round-not-next': failed(
    'round',
    (values: { due: number; dueShoeId: string; number: number; shoeId: string }) =>
      `Round ${values.due} of shoe ${values.dueShoeId} was due, not round ${values.number} of shoe ${values.shoeId}.`,
  ),
  'rounds-skipped': inconclusive(
    'round',
    ({ due, number }: { due: number; number: number }) =>
      `Round ${due} was due, but this is round ${number}. ` +
      'That is in order only if this account played the rounds between somewhere else.',
  ),
  'evidence-unavailable': inconclusive(
    'round',
    ({ reason }: { reason: string }) => `What the check needs could not be fetched. ${reason}`,
  ),
  'answer-malformed': failed(
    'round',
    ({ reason }: { reason: string }) => `The answer is malformed: ${reason}`,
  ),

  'key-follows': verified('key', (link: KeyLink) => {
    const chain = link.previous === 0 ? '' : `, which leads back to the commitment ${link.commitment}`;
    return `The SHA-256 of the key ${String(link.key)} is ${earlierKey(link)}${chain}.`;
  }),
  'commitment-unseen': inconclusive(
    'key',
    () =>
      'The request that played this hand also started its shoe, so the house saw the client seed before it chose the keys.',
  ),
  'key-wrong': failed(
    'key',
    (link: KeyLink) => `The key ${link.key ?? '(none)'} does not follow from ${earlierKey(link)}.`,
  ),

  'beacon-missing': failed('beacon', () => 'The rules call for a beacon, but the round has none.'),
  'beacon-unexpected': failed('beacon', () => 'The rules call for no beacon, but the round has one.'),
  'beacon-voided-early': failed(
    'beacon',
    ({ seconds }: { seconds: number }) =>
      `The close fixed the cards. Only the operator may void them, ${seconds} seconds later.`,
  ),
  'beacon-unchecked': inconclusive('beacon', () => 'The beacon was not checked.'),
  'beacon-changed': failed(
    'beacon',
    ({ shown, announced }: { shown: Close; announced: Close }) =>
      `The round ${describeClose(shown)}, but was announced as one that ${describeClose(announced)}.`,
  ),
  'beacon-untrusted': inconclusive(
    'beacon',
    ({ chain }: { chain: string }) =>
      `The beacon is of chain ${chain}, which you have not named as trusted. A house could run its own.`,
  ),
  'beacon-wrong': failed(
    'beacon',
    ({ closesAt, due, beacon }: { closesAt: string; due: number; beacon: number }) =>
      `A close at ${closesAt} fixes beacon ${due}, not ${beacon}.`,
  ),
  // A device cannot tell a slow clock at the house from a fast one of its own.
  'beacon-before-close': inconclusive(
    'beacon',
    (values: DueBeacon & { lateMs: number }) =>
      `${dueBeacon(values)} had been due for ${values.lateMs} ms when the round still took bets. ` +
      "The house's clock is slow, unless yours is fast.",
  ),
  'beacon-unsigned': failed(
    'beacon',
    (values: DueBeacon) => `${dueBeacon(values)} has no signature, yet the round was dealt.`,
  ),
  'beacon-unused': verified(
    'beacon',
    (values: DueBeacon) =>
      `${dueBeacon(values)} is the first after the close. The round was not dealt with it.`,
  ),
  'beacon-signed': verified(
    'beacon',
    (values: DueBeacon) =>
      `${dueBeacon(values)} is the first after the close, and bears the chain's signature.`,
  ),
  'beacon-forged': failed(
    'beacon',
    (values: DueBeacon) => `${dueBeacon(values)} does not bear the chain's signature.`,
  ),

  'seed-as-sent': verified(
    'client-seed',
    ({ seed }: { seed: string }) => `The client seed is the one sent, ${seed}.`,
  ),
  'seed-from-beacon': verified(
    'client-seed',
    ({ seed }: { seed: string }) => `The client seed is the SHA-256 of the beacon's signature, ${seed}.`,
  ),
  'seed-empty': verified(
    'client-seed',
    () => 'The client seed is empty, as in every shared round that no beacon decides.',
  ),
  'seed-wrong': failed(
    'client-seed',
    ({ seed, expected }: { seed: string; expected: string }) =>
      `The client seed is "${seed}", not "${expected}".`,
  ),

  'cards-match': verified(
    'cards',
    ({ dealt }: { dealt: Round['result'] }) => `That key and seed deal ${cards(dealt)}.`,
  ),
  'cards-void': verified('cards', () => 'The round is void, and took no cards.'),
  'cards-wrong': failed(
    'cards',
    ({ shown, dealt }: { shown: Round['result']; dealt: Round['result'] }) =>
      `The service shows ${cards(shown)}, but the key and seed deal ${cards(dealt)}.`,
  ),

  'rules-match': verified('rules', ({ version, seen }: { version: number; seen: number }) => {
    const change = seen < version ? `, which has replaced version ${seen}` : '';
    return `The shoe is set up as in version ${version} of the table's rules${change}.`;
  }),
  'rules-wrong': failed(
    'rules',
    ({ version }: { version: number }) =>
      `Version ${version} of the table's rules is out of date, or is not for this kind of shoe.`,
  ),

  'bets-as-sent': verified(
    'bets',
    ({ sent }: { sent: Stake[] }) => `The bets are those sent: ${describeStakes(sent)}.`,
  ),
  'bets-not-as-sent': failed(
    'bets',
    ({ sent, taken }: { sent: Stake[]; taken: Stake[] }) =>
      `The bets sent were ${describeStakes(sent)}, not ${describeStakes(taken)}.`,
  ),
  'bets-as-accepted': verified('bets', () => 'Every accepted bet is there, unchanged.'),
  'bet-lost': failed(
    'bets',
    ({ betId }: { betId: string }) => `Bet ${betId} was accepted, but is missing or changed.`,
  ),

  'bet-not-offered': failed('payout', ({ bet }: { bet: Stake }) => `The rules do not offer ${stake(bet)}.`),
  'payout-matches': verified(
    'payout',
    ({ bet, due }: { bet: Stake; due: Payment }) =>
      `${stake(bet)}: ${describePayment(due)}, as the rules say.`,
  ),
  'payout-wrong': failed(
    'payout',
    ({ bet, due, given }: { bet: Stake; due: Payment; given: Payment | null }) =>
      `${stake(bet)}: the rules say ${describePayment(due)}, but the service gave ${describePayment(given)}.`,
  ),
};

export type CheckCode = keyof typeof FINDINGS;

/** The values that come with each code. Amounts are in minor units. */
export type CheckValues = { [Code in CheckCode]: Parameters<(typeof FINDINGS)[Code]['describe']>[0] };

export interface Check<Code extends CheckCode = CheckCode> {
  name: CheckName;
  verdict: Verdict;
  /** An English sentence that explains the check's result. Amounts are in minor units. */
  detail: string;
  /** Says which sentence `detail` is. A code keeps its meaning from release to release. */
  code: Code;
  values: CheckValues[Code];
}

export function checkOf<Code extends CheckCode>(code: Code, values: CheckValues[Code]): Check<Code> {
  const findings: { [Each in CheckCode]: Finding<CheckValues[Each]> } = FINDINGS;
  const { name, verdict, describe } = findings[code];
  return { name, verdict, detail: describe(values), code, values };
}
