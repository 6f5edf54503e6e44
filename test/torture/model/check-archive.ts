import type { Findings } from '../support/findings.js';
import { type FileRow, readFiles } from './archive-files.js';
import type { Rows } from './rows.js';

/** What there was at the end of play, while history was archived. */
export interface ArchivedState {
  folder: string;
  cutMs: number;
  /** The rows that the database still had. */
  kept: Rows;
}

/** A 410 that a client took for a refusal. */
export interface ArchivedRefusal {
  request: string;
  /** The round, bet or shoe that the request named. */
  id?: string;
  cutMs: number;
}

/** The columns that the model has read from the database too. */
const TABLES = {
  rounds: {
    folder: 'rounds',
    columns: [
      ...['tableId', 'shoeId', 'number', 'rulesVersion', 'status', 'cards', 'winner', 'key', 'clientSeed'],
      ...['voidCause', 'voidReason', 'openedAt', 'closesAt', 'finishedAt'],
    ],
  },
  bets: {
    folder: 'bets',
    columns: ['roundId', 'accountId', 'type', 'amount', 'currency', 'sessionId', 'debitId', 'placedAt'],
  },
  settlements: {
    folder: 'settlements',
    columns: ['betId', 'outcome', 'refundCause', 'payout', 'commission'],
  },
  ledger: {
    folder: 'ledger',
    columns: ['accountId', 'sequence', 'kind', 'amount', 'balanceAfter', 'reference', 'roundId'],
  },
  walletCalls: {
    folder: 'wallet-transactions',
    columns: ['kind', 'status', 'amount', 'roundId', 'finishedAt'],
  },
};

type Table = keyof typeof TABLES;

const lineOf = (row: object, table: Table): string =>
  TABLES[table].columns
    .map((column) => (row as Record<string, Date | string | number | bigint | null>)[column] ?? null)
    .map((value) => String(value instanceof Date ? value.toISOString() : value))
    .join(' ');

/** A file has a round's cards by hand, and the database has them in the order of the deal. */
function withCards(round: FileRow): FileRow {
  const { playerCards, bankerCards } = round as Record<string, string[] | null | undefined>;
  const dealt = [0, 1, 2].flatMap((place) => [playerCards?.[place], bankerCards?.[place]]);
  return { ...round, cards: dealt.filter(Boolean).join(' ') || null };
}

/** Checks that the files and the database together had every row, unchanged. Returns the ids in the files. */
async function checkTable(
  table: Table,
  whole: Rows,
  { folder, kept }: ArchivedState,
  findings: Findings,
): Promise<Set<string>> {
  const restored = new Map<string, object>(whole[table].map((row) => [row.id, row]));
  const compare = (kind: string, row: { id: string }): void => {
    const other = restored.get(row.id);
    findings.compare(kind, `${table} ${row.id}`, lineOf(row, table), other ? lineOf(other, table) : 'no row');
  };
  const filed = new Set<string>();
  for await (const rows of readFiles(folder, TABLES[table].folder)) {
    for (const row of rows) {
      if (filed.has(row.id)) findings.add('A row is in the archive twice', `${table} ${row.id}`);
      filed.add(row.id);
      compare('An archived row is not the restored one', table === 'rounds' ? withCards(row) : row);
    }
  }
  for (const row of kept[table]) compare('A restore changed a row that had stayed', row);

  const keptIds = new Set(kept[table].map(({ id }) => id));
  for (const id of restored.keys())
    if (!filed.has(id) && !keptIds.has(id))
      findings.add('A row was neither in the archive nor in the database', `${table} ${id}`);
  return filed;
}

/** An archived row may stay in the database only for a reason that docs/archive.md gives. */
function checkDeleted(
  whole: Rows,
  { kept, cutMs }: ArchivedState,
  filed: Record<Table, Set<string>>,
  findings: Findings,
): void {
  const endedLate = ({ finishedAt }: { finishedAt: Date | null }): boolean => Number(finishedAt) >= cutMs;
  const wholeRounds = new Set([
    ...whole.rounds.filter(endedLate).map(({ id }) => id),
    ...whole.walletCalls.filter(endedLate).map(({ roundId }) => roundId),
  ]);
  const keptBets = new Set(kept.bets.map(({ id }) => id));
  const lastEntries = new Map<string, string>();
  for (const { id, accountId } of whole.ledger) if (filed.ledger.has(id)) lastEntries.set(accountId, id);

  const unexplained = {
    bets: kept.bets.filter(({ roundId }) => !wholeRounds.has(roundId)),
    settlements: kept.settlements.filter(({ betId }) => !keptBets.has(betId)),
    walletCalls: kept.walletCalls.filter(({ roundId }) => !wholeRounds.has(roundId)),
    ledger: kept.ledger.filter(
      ({ id, accountId, reference }) => !reference && lastEntries.get(accountId) !== id,
    ),
  };
  for (const [table, rows] of Object.entries(unexplained))
    for (const { id } of rows)
      if (filed[table as Table].has(id)) findings.add('An archived row was not deleted', `${table} ${id}`);
}

/** `whole` is what the database has after everything was restored, which the rest of the model judges. */
export async function checkArchive(whole: Rows, archived: ArchivedState, findings: Findings): Promise<void> {
  const filed = {} as Record<Table, Set<string>>;
  for (const table of Object.keys(TABLES) as Table[]) {
    filed[table] = await checkTable(table, whole, archived, findings);
    if (filed[table].size === 0) findings.add('The run left something untried', `No archived ${table}`);
  }
  checkDeleted(whole, archived, filed, findings);
}

/** A request is rightly refused as archived only if what it names had finished before the cut. */
export function checkArchivedRefusals(rows: Rows, refusals: ArchivedRefusal[], findings: Findings): void {
  for (const { request, id, cutMs } of refusals) {
    const ownerId = rows.bets.find((bet) => bet.id === id)?.roundId ?? id;
    const isOwner = (row: { id: string }): boolean => row.id === ownerId;
    const finishedAt = (rows.rounds.find(isOwner) ?? rows.shoes.find(isOwner))?.finishedAt;
    if (!finishedAt || Number(finishedAt) >= cutMs)
      findings.add(
        'A request got 410 for nothing archived',
        `${request}, at the cut ${new Date(cutMs).toISOString()}`,
      );
  }
}
