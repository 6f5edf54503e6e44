import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LogKey, type SignedTree } from '#api/audit/log-key';
import { LogReader } from '#api/audit/log-reader';
import { Sequencer } from '#api/audit/sequencer';
import { type ArchiveState, readArchiveState } from '#api/database/archive-state';
import { BE_PATIENT } from '#api/database/database';
import { isOutage, isOutOfSpace } from '#api/database/errors';
import { MASTER_KEY_CHECK, ROTATED_MESSAGE, WAS_RESTORED } from '#api/database/installation';
import { Journal } from '#api/database/journal';
import type { Query } from '#api/database/query';
import type { Storage } from '#api/database/storage';
import { Logger } from '#api/observability/logger';
import type { LoggedFact } from '#casino';
import { Pace } from './pace.js';
import { withRunLock } from './run-lock.js';

const READ_TIMEOUT_MS = 600_000;
const WRITE_TIMEOUT_MS = 120_000;
const SIGNING_STALL_MS = 60_000;

// The lock keeps a later run from starting until this transaction has ended.
const CHECK_RUN = `
  SELECT "runId" = $1::text::uuid AS "isNewest", ${WAS_RESTORED} AS "wasRestored", (SELECT origin FROM log_head),
    (SELECT size::float8 FROM log_head) AS "logSize", set_config('baccarat.archive_run', $1, true)
  FROM archive FOR SHARE`;

interface RunStatus {
  isNewest: boolean | null;
  wasRestored: boolean;
  origin: string;
  logSize: number;
}

const MOVE_CUT = `
  UPDATE archive SET "archivedBefore" = $1, "firstIndex" = $2, parts = $3, digest = $4, generation = generation + 1`;

const RESTORED_MESSAGE =
  'The database was restored or failed over. Run this command again when play has resumed, which may take `baccarat recover`.';

const ROTATING_MESSAGE =
  'The master key is being changed, and the new one has not signed the audit log yet. Run this command again after `baccarat rotate`.';

const STALLED_MESSAGE =
  'The audit log does not take the facts that wait in the journal. See the log of the service.';

/** Where history is cut, as the table `archive` holds it. */
export type Cut = Omit<ArchiveState, 'archivedBefore' | 'generation'> & { before: string | null };

/** One run of `baccarat archive` or `archive restore`. All its changes to the database go through this class. */
export class ArchiveRun {
  readonly log: LogReader;
  readonly key: LogKey;
  private readonly id = randomUUID();
  private readonly sequencer: Sequencer;
  private origin = '';
  private currentCut!: Cut;
  private readonly pace = new Pace();

  private constructor(readonly storage: Storage) {
    this.log = new LogReader(storage.database.prisma);
    this.key = new LogKey(storage.secrets);
    this.sequencer = new Sequencer(storage.database, storage.secrets, new Logger('error'));
  }

  /** Waits for any other run to end, and then does the work. */
  static perform<Result>(storage: Storage, work: (run: ArchiveRun) => Promise<Result>): Promise<Result> {
    return withRunLock(storage.database, async () => {
      const run = new ArchiveRun(storage);
      await run.begin();
      return work(run).finally(() => run.sequencer.close());
    });
  }

  get cut(): Cut {
    return this.currentCut;
  }

  /** One statement that reads from the primary. It must find its rows by an index. */
  readonly read: Query = (text, values) =>
    this.storage.database.snapshot('background', READ_TIMEOUT_MS, (query) => query(text, values));

  /** A transaction that may delete archived history. It fails if a later run has started, or the database was restored. */
  write<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    return this.pace.take(() =>
      this.storage.database.write(WRITE_TIMEOUT_MS, async (query) => {
        await query(BE_PATIENT);
        const [run] = await query<RunStatus>(CHECK_RUN, [this.id]);
        if (run?.wasRestored || run?.origin !== this.origin) throw new Error(RESTORED_MESSAGE);
        if (!run.isNewest)
          throw new Error('A later run of `baccarat archive` has taken over, so this one stops.');
        this.pace.observe(run.logSize);
        return work(query);
      }),
    );
  }

  /** Returns the log's head. Throws unless the newest master key signed it, since the archive names that key. */
  async readHead(): Promise<SignedTree> {
    const head = await this.log.head();
    if (head.origin !== this.origin) throw new Error(RESTORED_MESSAGE);
    this.key.checkSigned(head);
    if (!this.key.isSignedByNewest(head)) throw new Error(ROTATING_MESSAGE);
    return head;
  }

  /** Moves the cut either way. When this returns, the signed log has a record of the move. */
  async moveCut(cut: Cut): Promise<void> {
    const { secrets } = this.storage;
    const { before, firstIndex, parts, digest } = cut;
    const isForward = before !== null && before > (this.cut.before ?? '');
    await this.write(async (query) => {
      // The lock holds up a change of the master key, after which the record's MAC would be rejected.
      const [installation] = await query<{ check: string }>(
        `SELECT ${MASTER_KEY_CHECK} AS check FROM installation FOR SHARE`,
      );
      if (!secrets.selectActiveKey(installation?.check ?? '')) throw new Error(ROTATED_MESSAGE);
      await query(MOVE_CUT, [before, firstIndex, parts, digest]);
      const type = isForward ? 'history-archived' : 'history-restored';
      await new Journal(secrets).add(query, (at) => [
        { type, version: 1, at, before, parts, digest } as LoggedFact,
      ]);
    });
    this.currentCut = cut;
    await this.signJournal();
  }

  /** Returns once the log has every fact that is in the journal now. It works whether or not an instance is running. */
  async signJournal(): Promise<void> {
    const [newest] = await this.read<{ id: string | null }>('SELECT max(id)::text AS id FROM journal');
    let stalled = { id: '', sinceMs: 0, lastError: '' };
    for (;;) {
      const [oldest] = await this.read<{ id: string }>(
        'SELECT id::text FROM journal WHERE id <= $1 ORDER BY journal.id LIMIT 1',
        [newest?.id],
      );
      if (!oldest) return;
      if (oldest.id !== stalled.id) stalled = { id: oldest.id, sinceMs: performance.now(), lastError: '' };
      if (performance.now() - stalled.sinceMs > SIGNING_STALL_MS)
        throw new Error(STALLED_MESSAGE + stalled.lastError);
      try {
        if (await this.sequencer.step()) continue;
      } catch (error) {
        // Signing holds up the log, so the database soon ends its transaction if this process is slow. The facts then
        // stay in the journal for another try.
        if (!isOutage(error) || isOutOfSpace(error)) throw error;
        stalled.lastError = ` The last error was: ${(error as Error).message}`;
      }
      await sleep(20);
    }
  }

  private async begin(): Promise<void> {
    await this.sequencer.onModuleInit();
    await this.storage.database.write(WRITE_TIMEOUT_MS, async (query) => {
      await query(BE_PATIENT);
      const [found] = await query<{ wasRestored: boolean; origin: string }>(
        `UPDATE archive SET "runId" = $1 RETURNING ${WAS_RESTORED} AS "wasRestored", (SELECT origin FROM log_head)`,
        [this.id],
      );
      if (found?.wasRestored) throw new Error(RESTORED_MESSAGE);
      const { archivedBefore, firstIndex, parts, digest } = await readArchiveState(query);
      this.origin = found?.origin ?? '';
      this.currentCut = { before: archivedBefore?.toISOString() ?? null, firstIndex, parts, digest };
    });
  }
}
