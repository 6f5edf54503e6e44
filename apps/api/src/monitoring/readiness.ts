import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '#casino';
import type { Database } from '../database/database.js';
import { isOutOfSpace, isLockConflict, isReadOnly } from '../database/errors.js';
import {
  MASTER_KEY_CHECK,
  restoredRefusal,
  ROTATED_MESSAGE,
  WAS_RESTORED,
} from '../database/installation.js';
import type { Work } from '../database/transaction.js';
import type { Secrets } from '../secrets/secrets.js';

const TIMEOUT_MS = 3000;

/** Anybody may ask for readiness, so callers share a probe, and probes start at least this far apart. */
const PAUSE_MS = 100;

/** On a full disk the probe's row may fit where a bet's did not, so a refused write counts for this long. */
const FULL_FOR_MS = 5000;

const FULL_MESSAGE = 'The database is out of space or memory.';

// Every write takes this kind of lock on its tables. It waits for no row, and holds up no write.
const LOCK_AS_PLAY_DOES = `
  LOCK account, game_table, rule_version, shoe, round, bet, settlement, ledger_entry, request, wallet_transaction,
    journal, table_event IN ROW EXCLUSIVE MODE`;

/** Inserts a journal row as large as a round's, deletes it, and commits. No other transaction can see the row. */
const probe =
  (database: Database, secrets: Secrets): Work<void> =>
  async (query, { sendWithCommit }) => {
    const [, [state], [row]] = await Promise.all([
      query(LOCK_AS_PLAY_DOES),
      query<{ wasRestored: boolean; masterKeyCheck: string }>(
        `SELECT ${WAS_RESTORED} AS "wasRestored", ${MASTER_KEY_CHECK}`,
      ),
      query<{ id: string }>("INSERT INTO journal (fact) VALUES (repeat(' ', 1500)) RETURNING id"),
    ]);
    if (!state || state.wasRestored) throw restoredRefusal(database);
    if (!secrets.selectActiveKey(state.masterKeyCheck)) throw new Refusal('unavailable', ROTATED_MESSAGE);
    sendWithCommit('DELETE FROM journal WHERE id = $1', [row?.id]);
  };

/** Finds out whether the database would take a bet now. */
export class Readiness {
  private runningProbe: Promise<void> | undefined;
  private pause: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
  ) {}

  /** Throws the reason if the database would refuse a bet. */
  check(): Promise<void> {
    return (this.runningProbe ??= this.run().finally(() => (this.runningProbe = undefined)));
  }

  private async run(): Promise<void> {
    await this.pause;
    this.pause = sleep(PAUSE_MS);
    if (performance.now() - this.database.lastFullAtMs < FULL_FOR_MS)
      throw new Refusal('unavailable', FULL_MESSAGE);
    await this.database.write(TIMEOUT_MS, probe(this.database, this.secrets)).catch((error: unknown) => {
      if (isOutOfSpace(error)) throw new Refusal('unavailable', FULL_MESSAGE);
      if (isReadOnly(error)) throw new Refusal('unavailable', 'The database is read-only.');
      if (isLockConflict(error)) throw new Refusal('unavailable', 'A table that play writes to is locked.');
      throw error;
    });
  }
}
