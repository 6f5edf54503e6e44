// The sentences in which a summary says what the check of a database covered.
import { NOT_COMPARED } from './compared-tables.js';

const TABLES =
  'the currencies, brands, keys, accounts, sessions, tables, rule versions, status changes, shoes, rounds, bets, ' +
  'settlements and ledger entries';

export const ROWS_CHECKED = `That ${TABLES} in the database are exactly those of the log, and that the log's own indexes and nodes are right.`;

export const totalsChecked = (from: string | undefined): string =>
  `That the totals of the revenue and return reports are the sums of the log's rounds${from ? `, from ${from} on` : ''}.`;

export const NOT_LOGGED = [
  'Wallet calls other than confirmed debits and resolved ones, idempotency keys and live events, which are not logged.',
  ...Object.entries(NOT_COMPARED).flatMap(([table, columns]) =>
    Object.entries(columns).map(([column, reason]) => `The column ${table}.${column}: ${reason}.`),
  ),
];

export const checkedWithArchive = (before: string): string[] => [
  `That ${TABLES} in the database are those of the log, and that the log's own indexes, packed leaves and nodes are right.`,
  `That the database lacks only history from before ${before} that is in the archive, and that no later history needs.`,
  'That the log records this cut, and the digest of these files of the archive.',
];

export const WALLET_COPIES_NOT_CHECKED =
  'That the archive has every wallet call that was deleted, and that those which remain in the database equal their ' +
  'copies in it. They are not logged, and only `baccarat archive` compares them, before it deletes.';

export const checkedFromCut = (from: string): string[] => [
  `That ${TABLES} made from ${from} on are exactly those of the log. So are all rule versions, and the shoes and rounds that were unfinished then.`,
  "That the packed leaves, the records that remain and the log's nodes lead to the signed root.",
  "That each account's balance is that of its last ledger entry, that its ledger goes on from its last entry before the cut, and that its open stakes are those of its open bets.",
  'That the log records the cut that the database has.',
];

export const notCheckedBeforeCut = (from: string): string =>
  `History before ${from}, which is archived. Its records were not played again, the archive was not read, and older ` +
  "rows were not compared with the log: finished shoes, accounts' terms and status, and the ledger entries that stay, " +
  'among others. Add --archive to check all of it, and that nothing else is missing.';

export const CUT_IS_UNSIGNED =
  'A signature over the newest move of the cut, whose record waits in the journal.';
