import { recordOf, type StoredEntry } from '#api/audit/log-reader';
import { piecesOf } from '#api/database/pieces';
import type { LogRecord, RecordType } from '#casino';
import type { PartPlan } from '../manifest.js';
import { finalRowKeysOf, roundIdOf } from '../part-rows.js';
import type { ArchiveRun } from '../run.js';
import { deleteBets, deleteLedgerEntries, deleteRecords } from './delete-rows.js';
import { deleteShoeContexts, type ShoeEnd } from './delete-shoes.js';
import type { DeletedCounts, DeletingScope, IndexedRecord } from './deleting-scope.js';
import { RoundNeeds } from './round-needs.js';

const RECORDS_PER_TRANSACTION = 1000;
/** A shoe has at most 128 rounds. */
const SHOES_PER_TRANSACTION = 32;

/** Every later round rests on its rules, and the service and the verifier look up the others. They are few. */
const PERMANENT_TYPES: ReadonlySet<RecordType> = new Set([
  'table-rules',
  'upgraded',
  'service-started',
  'master-key-rotated',
  'recovery',
  'history-archived',
  'history-restored',
]);

const SELECT_ENTRIES = 'SELECT index::float8, record AS text FROM log_entry';
const NEXT_PAGE = `${SELECT_ENTRIES} WHERE index >= $1 AND index < $2 ORDER BY log_entry.index LIMIT ${RECORDS_PER_TRANSACTION}`;
const ENTRIES_AT = `${SELECT_ENTRIES} WHERE index = ANY($1::bigint[]) ORDER BY log_entry.index`;
const CUT_CARD_SHOES = `SELECT id FROM shoe WHERE id = ANY($1::uuid[]) AND reshuffle = 'cut-card'`;

const shoeOfDeal = (record: LogRecord): string | undefined =>
  record.type === 'solo-round' || record.type === 'round-finished' ? record.shoeId : undefined;

/**
 * Deletes archived records and their rows, in the order of the log. A row is deleted only on the strength of a record
 * that is in the archive, and that record goes no sooner than the row. So the records that are left below the cut are
 * the list of what is still to do, and a run that was killed needs no other state.
 */
export class HistoryDeleter {
  readonly counts: DeletedCounts = {
    records: 0,
    rounds: 0,
    bets: 0,
    ledgerEntries: 0,
    walletTransactions: 0,
  };
  private nextIndex = 0;
  /** The records below `nextIndex` that had to stay, and that the next call looks at again. */
  private postponed: number[] = [];

  constructor(private readonly run: ArchiveRun) {}

  /** `part` is the one in which the run's cut lies. It and all parts before it must have been verified. */
  async deleteBeforeCut(
    part: PartPlan,
    onProgress: (index: number) => void = () => undefined,
  ): Promise<void> {
    const { read, cut } = this.run;
    if (cut.before === null || cut.before > part.to || part.number > cut.parts)
      throw new Error(`Part ${part.number} does not cover the cut, so nothing is deleted.`);
    const scope = { before: cut.before, end: part.end, firstIndex: cut.firstIndex };
    const roundNeeds = new RoundNeeds(read, scope);

    const postponed = this.postponed.splice(0).sort((a, b) => a - b);
    for (const indexes of piecesOf(postponed, RECORDS_PER_TRANSACTION))
      await this.deletePage(await read<StoredEntry>(ENTRIES_AT, [indexes]), scope, roundNeeds);
    for (;;) {
      const page = await read<StoredEntry>(NEXT_PAGE, [this.nextIndex, part.end]);
      const last = page.at(-1);
      if (!last) return;
      await this.deletePage(page, scope, roundNeeds);
      this.nextIndex = last.index + 1;
      onProgress(this.nextIndex);
    }
  }

  private async deletePage(page: StoredEntry[], scope: DeletingScope, roundNeeds: RoundNeeds): Promise<void> {
    const archived: IndexedRecord[] = [];
    for (const entry of page) {
      const record = recordOf(entry);
      if (PERMANENT_TYPES.has(record.type)) continue;
      if (entry.index < scope.end && record.at < scope.before) archived.push({ index: entry.index, record });
      else this.postponed.push(entry.index);
    }
    const records = archived.map(({ record }) => record);
    const [needs, cutCardShoeIds] = await Promise.all([
      roundNeeds.find(records),
      this.findCutCardShoes(records),
    ]);

    const recordsWhoseBetsGo: LogRecord[] = [];
    const goingIndexes: number[] = [];
    const shoeEnds: ShoeEnd[] = [];
    for (const { index, record } of archived) {
      const need = needs.get(roundIdOf(record) ?? '') ?? 'nothing';
      if (need !== 'everything') recordsWhoseBetsGo.push(record);
      // A shoe's start, and the deals that took cards from it, go together with its end.
      const isContext = record.type === 'shoe-started' || cutCardShoeIds.has(shoeOfDeal(record) ?? '');
      if (need !== 'nothing' || index >= scope.firstIndex) this.postponed.push(index);
      else if (record.type === 'shoe-finished' || record.type === 'shoe-abandoned')
        shoeEnds.push({ shoeId: record.shoeId, index });
      else if (!isContext) goingIndexes.push(index);
    }

    const { counts } = this;
    await this.run.write(async (query) => {
      counts.bets += await deleteBets(query, finalRowKeysOf(recordsWhoseBetsGo).betIds);
      counts.ledgerEntries += await deleteLedgerEntries(
        query,
        finalRowKeysOf(records).ledgerEntries,
        scope.before,
      );
      counts.records += await deleteRecords(query, goingIndexes);
    });
    for (const ends of piecesOf(shoeEnds, SHOES_PER_TRANSACTION)) {
      const deleted = await this.run.write((query) => deleteShoeContexts(query, ends, scope));
      counts.rounds += deleted.rounds;
      counts.records += deleted.records;
      this.postponed.push(...deleted.staying.map(({ index }) => index));
    }
  }

  private async findCutCardShoes(records: LogRecord[]): Promise<Set<string>> {
    const shoeIds = new Set(records.flatMap((record) => shoeOfDeal(record) ?? []));
    const shoes = await this.run.read<{ id: string }>(CUT_CARD_SHOES, [[...shoeIds]]);
    return new Set(shoes.map(({ id }) => id));
  }
}
