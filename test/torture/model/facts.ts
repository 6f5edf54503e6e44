// Answers and rows are both boiled down to facts, so that comparing them is comparing two lists of lines.
import type { Payment, Terms, Wager } from './baccarat.js';

export type Fact = [subject: string, content: string];

export interface Shoe {
  id: string;
  tableId: string;
  accountId: string | null;
  commitment: string;
}

export interface Opening {
  id: string;
  tableId: string;
  shoeId: string;
  number: number;
  rulesVersion: number;
}

export interface Ending {
  id: string;
  status: string;
  /** In the order dealt, with spaces between. */
  cards: string | null;
  winner: string | null;
  key: string | null;
  clientSeed: string | null;
  voidCause: string | null;
  voidReason: string | null;
}

export interface Bet extends Wager {
  id: string;
  roundId: string;
  accountId: string;
}

export interface Settlement extends Payment {
  id: string;
  betId: string;
  refundCause: string | null;
}

export interface Transfer {
  id: string;
  accountId: string;
  sequence: number;
  kind: string;
  amount: number;
  balanceAfter: number | null;
  reference: string | null;
}

export interface RuleVersion {
  tableId: string;
  version: number;
  rules: { decks: number; bets: Record<string, Terms> };
}

const lineOf = <Source>(source: Source, fields: (keyof Source)[]): string =>
  fields
    .map((field) => source[field])
    .filter((value) => value !== null && value !== '')
    .join(' ');

export const shoeFact = (shoe: Shoe): Fact => [
  `shoe ${shoe.id}`,
  lineOf(shoe, ['tableId', 'accountId', 'commitment']),
];

export const openingFact = (round: Opening): Fact => [
  `round ${round.id}`,
  lineOf(round, ['tableId', 'shoeId', 'number', 'rulesVersion']),
];

export const endingFact = (round: Ending): Fact => [
  `result of round ${round.id}`,
  lineOf(round, ['status', 'cards', 'winner', 'key', 'clientSeed', 'voidCause', 'voidReason']),
];

export const betFact = (bet: Bet): Fact => [
  `bet ${bet.id}`,
  lineOf(bet, ['accountId', 'type', 'amount', 'roundId']),
];

export const settlementFact = (settlement: Settlement): Fact => [
  `settlement of bet ${settlement.betId}`,
  lineOf(settlement, ['outcome', 'refundCause', 'payout', 'commission', 'id']),
];

export const transferFact = (entry: Transfer): Fact => [
  `transfer ${entry.id}`,
  lineOf(entry, ['accountId', 'sequence', 'kind', 'amount', 'balanceAfter', 'reference']),
];

export const balanceFact = (roundId: string, accountId: string, balance: number | null): Fact => [
  `balance of ${accountId} after round ${roundId}`,
  String(balance),
];

/** With sorted fields, since their order carries no meaning. */
export function rulesFact({ tableId, version, rules }: RuleVersion): Fact {
  const sortFields = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => one.localeCompare(other)))
      : value;
  return [`rules ${version} of ${tableId}`, JSON.stringify(rules, sortFields)];
}
