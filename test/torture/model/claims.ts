// Responses and rows are both reduced to claims, so that comparing them means comparing two lists of lines.
import type { Payment, Terms, Wager } from './baccarat.js';

export type Claim = [subject: string, content: string];

export interface Account {
  id: string;
  currency: string;
  wallet: string;
  brandId: string | null;
  externalId: string | null;
}

export interface Session {
  id: string;
  accountId: string;
  lossLimit: number | null;
  stakes: number;
}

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
  beacon: { chain: string; round: number; signature: string | null } | null;
}

export interface Ending {
  id: string;
  status: string;
  /** The cards in the order dealt, separated by spaces. */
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
  sessionId: string | null;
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

export interface Limits {
  minStake: number;
  maxStake: number;
  maxWinPerAccount?: number | null;
  maxWinPerRound?: number | null;
}

export interface RuleVersion {
  tableId: string;
  version: number;
  rules: Limits & { bets: Record<string, Terms>; currencies?: Record<string, Limits>; beacon?: boolean };
}

const lineOf = <Source>(source: Source, fields: (keyof Source)[]): string =>
  fields
    .map((field) => source[field])
    .filter((value) => value !== null && value !== '')
    .join(' ');

export const accountClaim = (account: Account): Claim => [
  `account ${account.id}`,
  lineOf(account, ['currency', 'wallet', 'brandId', 'externalId']),
];

export const sessionClaim = (session: Session): Claim => [
  `session ${session.id}`,
  lineOf(session, ['accountId', 'lossLimit']),
];

export const finalStakesClaim = ({ id, stakes }: Session): Claim => [
  `final stakes of session ${id}`,
  String(stakes),
];

export const shoeClaim = (shoe: Shoe): Claim => [
  `shoe ${shoe.id}`,
  lineOf(shoe, ['tableId', 'accountId', 'commitment']),
];

export const openingClaim = (round: Opening): Claim => [
  `round ${round.id}`,
  lineOf({ ...round, beacon: round.beacon?.round ?? null }, [
    'tableId',
    'shoeId',
    'number',
    'rulesVersion',
    'beacon',
  ]),
];

export const endingClaim = (round: Ending): Claim => [
  `result of round ${round.id}`,
  lineOf(round, ['status', 'cards', 'winner', 'key', 'clientSeed', 'voidCause', 'voidReason']),
];

export const betClaim = (bet: Bet): Claim => [
  `bet ${bet.id}`,
  lineOf(bet, ['accountId', 'type', 'amount', 'roundId', 'sessionId']),
];

export const settlementClaim = (settlement: Settlement): Claim => [
  `settlement of bet ${settlement.betId}`,
  lineOf(settlement, ['outcome', 'refundCause', 'payout', 'commission', 'id']),
];

export const transferClaim = (entry: Transfer): Claim => [
  `transfer ${entry.id}`,
  lineOf(entry, ['accountId', 'sequence', 'kind', 'amount', 'balanceAfter', 'reference']),
];

export const balanceClaim = (roundId: string, accountId: string, balance: number | null): Claim => [
  `balance of ${accountId} after round ${roundId}`,
  String(balance),
];

const isSet = ([, value]: [string, unknown]): boolean =>
  !['null', 'false', '{}'].includes(JSON.stringify(value));

/** The claim ignores the order of fields, and fields that are switched off. */
export function rulesClaim({ tableId, version, rules }: RuleVersion): Claim {
  const sortFields = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null
      ? Object.fromEntries(
          Object.entries(value)
            .filter(isSet)
            .sort(([one], [other]) => one.localeCompare(other)),
        )
      : value;
  return [`rules ${version} of ${tableId}`, JSON.stringify(rules, sortFields)];
}
