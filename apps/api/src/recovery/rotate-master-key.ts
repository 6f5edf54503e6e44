import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Command,
  endSession,
  type Needs,
  needsOfShoe,
  retireExposedShoe,
  SEALED_COLUMNS,
  type SealedTable,
  type ShoePlace,
} from '#casino';
import { createHead, type LogHead, SELECT_HEAD } from '../audit/log-head.js';
import { LogKey } from '../audit/log-key.js';
import { Sequencer } from '../audit/sequencer.js';
import { Loops } from '../background/loops.js';
import { FORMAT, restoredRefusal, WAS_RESTORED } from '../database/installation.js';
import { Journal } from '../database/journal.js';
import type { Storage } from '../database/storage.js';
import { WAIT_FOR_WRITES } from '../database/upgrade.js';
import { Logger } from '../observability/logger.js';
import { Metrics } from '../observability/metrics.js';
import { openUnder, ownerOfWalletSecrets, ownerOfWalletToken, Sealer } from '../secrets/encryption.js';
import { nameOfKey } from '../secrets/journal-mac.js';
import { WRITE_TIMEOUT_MS } from '../writes/lock.js';
import { Failover } from './failover.js';
import { writerOn } from './writer-on.js';

const PAGE_SIZE = 200;

/** A secret that an instance sealed just before it learnt of the new key is committed or refused within this long. */
const SETTLE_MS = WRITE_TIMEOUT_MS + 1500;

/** Makes the newest key the one in force, and logs that. Returns whether a rotation is under way, now or since earlier. */
function switchKey({ database, secrets }: Storage, reason: string): Promise<boolean> {
  const [newest] = secrets.masterKeys;
  return database.write(60_000, async (query) => {
    // With the log's lock too, so that no sequencer that lacks the new key takes its seals for forgeries.
    await query(WAIT_FOR_WRITES);
    const [head] = (await query<LogHead>(`${SELECT_HEAD} FOR UPDATE`)) as [LogHead];
    const [state] = (await query(`SELECT *, ${WAS_RESTORED} AS "wasRestored" FROM installation`)) as [
      { format: number; masterKeyCheck: string; previousKeyCheck: string | null; wasRestored: boolean },
    ];
    if (state.wasRestored) throw restoredRefusal(database);
    if (state.format < FORMAT)
      throw new Error('Changing the master key needs `baccarat upgrade` first, or a first start.');
    if (state.masterKeyCheck === newest.check) return state.previousKeyCheck !== null;

    await query(
      'UPDATE installation SET "previousKeyCheck" = "masterKeyCheck", "masterKeyCheck" = $1, "rotatedAt" = clock_timestamp()',
      [newest.check],
    );
    secrets.follow(newest.check);
    const [verifierKey = '', previousVerifierKey = ''] = new LogKey(secrets).verifierKeysFor(head.origin);
    await new Journal(secrets).add(query, (at) => [
      { type: 'master-key-rotated', version: 1, at, previousVerifierKey, verifierKey, reason },
    ]);
    return true;
  });
}

/** Ends or reseals all that rests on the old key. Returns how many shoes that ends. */
async function leaveOldKey(storage: Storage, reason: string): Promise<number> {
  const { database, secrets } = storage;
  const [newest] = secrets.masterKeys;
  const writer = writerOn(storage);
  const sealer = new Sealer(secrets);
  const isOld = (sealed: string | null, owner: string): sealed is string =>
    sealed !== null && secrets.masterKeys.some((key) => key !== newest && openUnder(key, sealed, owner));

  // Through the writer, whose locks keep another command from writing the old value back.
  const reseal = (table: SealedTable, id: string, owner: string, needs: Needs): Command => ({
    needs,
    decide(state, { now }) {
      const row = state.get(table, id) as unknown as Record<string, string | null>;
      const sealed = row[SEALED_COLUMNS[table]] ?? null;
      if (row.status === 'finished' || !isOld(sealed, owner)) return [];
      return [
        { type: 'resealed', at: now, table, id, sealed: sealer.seal(sealer.open(sealed, owner), owner) },
      ];
    },
  });

  type Found = ShoePlace & { accountId: string; sealed: string | null };
  async function forEach(
    table: SealedTable,
    where: string,
    commandsFor: (row: Found) => Command[],
  ): Promise<void> {
    const select = `SELECT *, "${SEALED_COLUMNS[table]}" AS sealed FROM ${table} WHERE (${where})`;
    const page = (after?: string): Promise<Found[]> =>
      database.query<Found>(
        `${select} ${after ? 'AND id > $1' : ''} ORDER BY id LIMIT ${PAGE_SIZE}`,
        after ? [after] : [],
      );
    for (let rows = await page(); rows.length > 0; rows = await page(rows.at(-1)?.id)) {
      await Promise.all(
        rows.map(async (row) => {
          for (const command of commandsFor(row)) await writer.run(command);
        }),
      );
    }
  }

  const settled = sleep(SETTLE_MS);
  let shoes = 0;
  await forEach('shoe', "status = 'active'", (shoe) => {
    if (!isOld(shoe.sealed, shoe.id)) return [];
    shoes++;
    // A shoe that waits for its open round is resealed, so that nothing needs the old key meanwhile.
    return [retireExposedShoe(shoe, reason, 'rotation'), reseal('shoe', shoe.id, shoe.id, needsOfShoe(shoe))];
  });
  await forEach(
    'session',
    '"endedAt" IS NULL AND "startedAt" <= (SELECT "rotatedAt" FROM installation)',
    (session) => [endSession(session, 'rotation')],
  );
  await settled;
  await forEach('brand', 'true', ({ id }) => [
    reseal('brand', id, ownerOfWalletSecrets(id), { of: 'registry', brandId: id }),
  ]);
  await forEach('session', '"sealedWalletToken" IS NOT NULL', ({ id, accountId, sealed }) => {
    const owner = ownerOfWalletToken(accountId);
    return isOld(sealed, owner)
      ? [reseal('session', id, owner, { of: 'account', accountId, sessionId: id })]
      : [];
  });
  return shoes;
}

/** No instance may be running, and a fact whose seal needs the old key must not outlive it. */
async function drainJournal(storage: Storage): Promise<void> {
  const { database, secrets } = storage;
  const logger = new Logger('error');
  const failover = new Failover(database, writerOn(storage), new Journal(secrets), logger, new Metrics());
  const sequencer = new Sequencer(database, failover, logger, secrets, new Loops(logger));
  const waiting = `SELECT FROM journal WHERE split_part(seal, '.', 1) <> $1 OR fact LIKE '{"type":"master-key-rotated"%' LIMIT 1`;
  while ((await database.query(waiting, [nameOfKey(secrets.masterKeys[0])])).length > 0) {
    if (!(await sequencer.step())) await sleep(100);
  }
}

/** Play goes on meanwhile. A run that is interrupted is simply repeated, with both keys still set. */
export async function rotate(
  storage: Storage,
  reason: string,
): Promise<{ finishedShoes: number | null; verifierKey: string }> {
  const { database, secrets } = storage;
  const key = new LogKey(secrets);
  await createHead(database.query, key);
  let finishedShoes: number | null = null;
  if (await switchKey(storage, reason)) {
    finishedShoes = await leaveOldKey(storage, reason);
    await drainJournal(storage);
    await database.query('UPDATE installation SET "previousKeyCheck" = NULL');
  }
  const [head] = (await database.query<LogHead>(SELECT_HEAD)) as [LogHead];
  return { finishedShoes, verifierKey: key.verifierKeyFor(head.origin) };
}
