import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Command,
  endSession,
  type RequiredRows,
  needsOfShoe,
  retireExposedShoe,
  ENCRYPTED_COLUMNS,
  type TableWithSecret,
  type ShoeRef,
} from '#casino';
import { createHead, type LogHead, SELECT_HEAD } from '../audit/log-head.js';
import { LogKey } from '../audit/log-key.js';
import { Sequencer } from '../audit/sequencer.js';
import { restoredRefusal, WAS_RESTORED } from '../database/installation.js';
import { Journal } from '../database/journal.js';
import type { Storage } from '../database/storage.js';
import { Logger } from '../observability/logger.js';
import {
  decryptWithKey,
  ownerOfWalletSecrets,
  ownerOfWalletToken,
  SecretCipher,
} from '../secrets/encryption.js';
import { nameOfKey } from '../secrets/journal-mac.js';
import { WRITE_TIMEOUT_MS } from '../writes/lock.js';
import { createWriter } from './create-writer.js';

/** SQL that waits for the writes under way, and holds up new ones. Every write first locks a row of one of these tables. */
const WAIT_FOR_WRITES = 'SET LOCAL lock_timeout = 2000; LOCK TABLE game_table, account IN EXCLUSIVE MODE';

const PAGE_SIZE = 200;

/**
 * An instance may encrypt a secret just before it learns of the new key. That write commits or fails within
 * this time.
 */
const LATE_WRITES_MS = WRITE_TIMEOUT_MS + 1500;

/**
 * Makes the newest key the active one, and logs that. Returns whether a rotation is under way, which an
 * earlier run may have begun.
 */
function switchKey({ database, secrets }: Storage, reason: string): Promise<boolean> {
  const [newest] = secrets.masterKeys;
  return database.write(60_000, async (query) => {
    // The log's head is locked too. Otherwise a sequencer without the new key would reject the new MACs as
    // forged.
    await query(WAIT_FOR_WRITES);
    const [head] = (await query<LogHead>(`${SELECT_HEAD} FOR UPDATE`)) as [LogHead];
    const [state] = (await query(`SELECT *, ${WAS_RESTORED} AS "wasRestored" FROM installation`)) as [
      { masterKeyCheck: string; previousKeyCheck: string | null; wasRestored: boolean },
    ];
    if (state.wasRestored) throw restoredRefusal(database);
    if (state.masterKeyCheck === newest.check) return state.previousKeyCheck !== null;

    await query(
      'UPDATE installation SET "previousKeyCheck" = "masterKeyCheck", "masterKeyCheck" = $1, "rotatedAt" = clock_timestamp()',
      [newest.check],
    );
    secrets.selectActiveKey(newest.check);
    const [verifierKey = '', previousVerifierKey = ''] = new LogKey(secrets).verifierKeysFor(head.origin);
    await new Journal(secrets).add(query, (at) => [
      { type: 'master-key-rotated', version: 1, at, previousVerifierKey, verifierKey, reason },
    ]);
    return true;
  });
}

/**
 * Ends the shoes and sessions that depend on the old key, and re-encrypts the other secrets. Returns how
 * many shoes it ends.
 */
async function replaceOldSecrets(storage: Storage, reason: string): Promise<number> {
  const { database, secrets } = storage;
  const [newest] = secrets.masterKeys;
  const writer = createWriter(storage);
  const cipher = new SecretCipher(secrets);
  const usesOldKey = (ciphertext: string | null, owner: string): ciphertext is string =>
    ciphertext !== null &&
    secrets.masterKeys.some((key) => key !== newest && decryptWithKey(key, ciphertext, owner));

  // This is a command, so that the writer's locks stop another command from writing the old value back.
  const reencrypt = (table: TableWithSecret, id: string, owner: string, needs: RequiredRows): Command => ({
    needs,
    decide(state, { now }) {
      const row = state.get(table, id) as unknown as Record<string, string | null>;
      const ciphertext = row[ENCRYPTED_COLUMNS[table]] ?? null;
      if (row.status === 'finished' || !usesOldKey(ciphertext, owner)) return [];
      return [
        {
          type: 'resealed',
          at: now,
          table,
          id,
          sealed: cipher.encrypt(cipher.decrypt(ciphertext, owner), owner),
        },
      ];
    },
  });

  type RowWithSecret = ShoeRef & { accountId: string; ciphertext: string | null };
  async function forEachRow(
    table: TableWithSecret,
    where: string,
    commandsFor: (row: RowWithSecret) => Command[],
  ): Promise<void> {
    const select = `SELECT *, "${ENCRYPTED_COLUMNS[table]}" AS ciphertext FROM ${table} WHERE (${where})`;
    const page = (after?: string): Promise<RowWithSecret[]> =>
      database.query<RowWithSecret>(
        `${select} ${after ? 'AND id > $1' : ''} ORDER BY id LIMIT ${PAGE_SIZE}`,
        after ? [after] : [],
      );
    for (let rows = await page(); rows.length > 0; rows = await page(rows.at(-1)?.id)) {
      await Promise.all(
        rows.map(async (row) => {
          for (const command of commandsFor(row)) await writer.executeAsService(command);
        }),
      );
    }
  }

  const lateWritesEnded = sleep(LATE_WRITES_MS);
  let shoes = 0;
  await forEachRow('shoe', "status = 'active'", (shoe) => {
    if (!usesOldKey(shoe.ciphertext, shoe.id)) return [];
    shoes++;
    // A shoe with an open round finishes later. Its seed is re-encrypted, so that it does not need the old
    // key.
    return [
      retireExposedShoe(shoe, reason, 'rotation'),
      reencrypt('shoe', shoe.id, shoe.id, needsOfShoe(shoe)),
    ];
  });
  await forEachRow(
    'session',
    '"endedAt" IS NULL AND "startedAt" <= (SELECT "rotatedAt" FROM installation)',
    (session) => [endSession(session, 'rotation')],
  );
  await lateWritesEnded;
  await forEachRow('brand', 'true', ({ id }) => [
    reencrypt('brand', id, ownerOfWalletSecrets(id), { of: 'registry', brandId: id }),
  ]);
  await forEachRow('session', '"sealedWalletToken" IS NOT NULL', ({ id, accountId, ciphertext }) => {
    const owner = ownerOfWalletToken(accountId);
    return usesOldKey(ciphertext, owner)
      ? [reencrypt('session', id, owner, { of: 'account', accountId, sessionId: id })]
      : [];
  });
  return shoes;
}

/**
 * Logs every fact that was authenticated with the old key, before that key is removed. There may be no
 * running instance to do so.
 */
async function drainJournal({ database, secrets }: Storage): Promise<void> {
  const sequencer = new Sequencer(database, secrets, new Logger('error'));
  const waiting = `SELECT FROM journal WHERE split_part(seal, '.', 1) <> $1 OR fact LIKE '{"type":"master-key-rotated"%' LIMIT 1`;
  while ((await database.query(waiting, [nameOfKey(secrets.masterKeys[0])])).length > 0) {
    if (!(await sequencer.step())) await sleep(100);
  }
}

/** Changes the master key while play goes on. An interrupted run can be repeated, with both keys still set. */
export async function rotate(
  storage: Storage,
  reason: string,
): Promise<{ finishedShoes: number | null; verifierKey: string }> {
  const { database, secrets } = storage;
  const key = new LogKey(secrets);
  await createHead(database.query, key);
  let finishedShoes: number | null = null;
  if (await switchKey(storage, reason)) {
    finishedShoes = await replaceOldSecrets(storage, reason);
    await drainJournal(storage);
    await database.query('UPDATE installation SET "previousKeyCheck" = NULL');
  }
  const [head] = (await database.query<LogHead>(SELECT_HEAD)) as [LogHead];
  return { finishedShoes, verifierKey: key.verifierKeyFor(head.origin) };
}
