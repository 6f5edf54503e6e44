// Whoever joins the archive's files with the API's lists must get every row once, whatever was open at the cut.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TABLE_FOLDERS } from '../../apps/cli/src/archive/manifest.js';
import { readRows } from '../../apps/cli/src/archive/rows/parquet-file.js';
import { download, logged, useFiles } from '../audit/auditor.js';
import { DatabaseClock } from '../harness/database-clock.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';
import { archiveBefore, timeBetween } from './run-archive.js';

const BETS = { bets: [bet('player', 500), bet('tie', 100)] };
const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
const idsOf = (rows) => rows.map(({ id }) => id);

describeOnPostgres("the archive's files and the API's lists together", () => {
  const { casino, wallet } = useCasinoWithWallet({ instances: 0 });
  const addBrand = useBrands(casino);
  const { operator } = casino;
  const folder = join(useFiles().folder, 'archive');
  const everything = {};
  let cut, ann, wes, brand, guest, open, spanning, waitingHand, firstCredit;

  async function archivedIds(table) {
    const { files } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    const ids = [];
    for (const { path } of files.filter((file) => file.path.startsWith(`${TABLE_FOLDERS[table]}/`)))
      for await (const rows of readRows(table, readFileSync(join(folder, path)))) ids.push(...idsOf(rows));
    return ids;
  }

  /** Reads a list in both orders, in small pages and as CSV, and returns the ids that they agree on. */
  async function listedIds(caller, path) {
    const ids = idsOf(await caller.list(`${path}&order=asc`));
    expect(idsOf(await caller.list(`${path}&order=asc`, 1))).toEqual(ids);
    expect(idsOf(await caller.list(path, 2))).toEqual(ids.toReversed());
    const lines = (await download(caller, `${path}&order=asc&format=csv`)).trim().split('\r\n');
    expect(lines.slice(1).map((line) => line.split(',')[0])).toEqual(ids);
    return ids;
  }

  async function expectEachRowOnce(table, paths = [`/v1/${TABLE_FOLDERS[table]}`]) {
    const ids = await archivedIds(table);
    for (const path of paths) ids.push(...(await listedIds(operator, `${path}?timeZone=UTC`)));
    expect({ table, ids: ids.toSorted() }).toEqual({ table, ids: everything[table] });
  }

  beforeAll(async () => {
    const clock = await DatabaseClock.install(casino.databaseUrl);
    await clock.set(hoursAgo(10));
    await casino.addInstance();
    const table = await casino.table('solo', { reshuffle: 'cut-card' });
    const play = ({ id }) => operator.do('/v1/rounds', { tableId: table.id, accountId: id, ...BETS });

    // These two credits are hours old at the cut, and still pending.
    for (const time of [hoursAgo(8), hoursAgo(0)]) {
      const owed = await casino.account({ wallet: 'operator' });
      wallet.misbehave(owed, 'credit', { fail: true });
      await play(owed);
      await logged(casino);
      await clock.set(time);
    }
    [firstCredit] = await operator.list('/v1/wallet-transactions?status=pending&order=asc');

    [ann, wes] = [await casino.account(), await casino.account({ wallet: 'operator' })];
    brand = await addBrand();
    guest = await brand.launch({ externalId: 'guest' });
    await play(ann);
    const dealt = await casino.dealerRound();
    [open, spanning] = [await casino.dealerRound(), await casino.dealerRound()];
    for (const { path } of [dealt, open, spanning]) {
      const { bets } = await ann.do(`${path}/bets`, BETS);
      await ann.do(`/v1/bets/${bets[1].id}/cancel`);
      await guest.do(`${path}/bets`, BETS);
    }
    await operator.do(`${dealt.path}/deal`);
    await brand.wallet.quiet(guest);
    const answerDebit = wallet.hold(wes, 'debit');
    const waiting = play(wes);
    await eventually(() => wallet.callsOf(wes, 'debit').length > 0);

    cut = await timeBetween(casino);
    answerDebit();
    waitingHand = await waiting;
    await ann.do(`${spanning.path}/bets`, BETS);
    await operator.do(`${spanning.path}/deal`);
    await play(ann);
    await Promise.all([wallet.quiet(wes), brand.wallet.quiet(guest), logged(casino)]);
    for (const name of Object.keys(TABLE_FOLDERS))
      everything[name] = idsOf(await casino.sql(`SELECT id FROM ${name}`)).toSorted();
    await archiveBefore(casino, cut, folder);
  });

  test('hold every row exactly once', async () => {
    for (const table of ['round', 'bet', 'settlement', 'wallet_transaction']) await expectEachRowOnce(table);
    const ledgers = (await operator.list('/v1/accounts')).map(({ id }) => `/v1/accounts/${id}/ledger`);
    await expectEachRowOnce('ledger_entry', ledgers);
  });

  test('still do when a call that was pending at the cut has finished', async () => {
    await operator.do(`/v1/wallet-transactions/${firstCredit.id}/resolve`, { reason: 'Paid by hand' });
    await expectEachRowOnce('wallet_transaction');
  });

  test('what was open at the cut goes through the filters, and only to those who may see it', async () => {
    const sharedIds = [open.round.id, spanning.round.id];
    const roundsOf = async (caller, path) => (await caller.list(path)).map(({ roundId }) => roundId);
    expect(await listedIds(wes, '/v1/rounds?timeZone=UTC')).toEqual([waitingHand.round.id]);
    for (const caller of [guest, brand.key])
      expect(await listedIds(caller, '/v1/rounds?timeZone=UTC')).toEqual(sharedIds);
    expect(await listedIds(operator, `/v1/rounds?tableId=${open.table.id}`)).toEqual([open.round.id]);
    for (const [caller, filter] of [
      [guest, 'type=player'],
      [brand.key, 'type=player'],
      [operator, 'type=tie&externalId=guest'],
    ])
      expect(await roundsOf(caller, `/v1/bets?order=asc&${filter}`)).toEqual(sharedIds);
    expect(await roundsOf(guest, '/v1/bets?type=tie&status=settled')).toEqual([spanning.round.id]);
    expect(await roundsOf(brand.key, '/v1/wallet-transactions')).toEqual([spanning.round.id]);
    expect(await roundsOf(guest, `/v1/bets?from=${cut}`)).toEqual([]);
  });

  test('a cursor at a row that was open holds only under its own cut', async () => {
    const next = `/v1/rounds?cursor=${(await operator.read('/v1/rounds?order=asc&limit=1')).nextCursor}`;
    const restore = ['archive', 'restore', '--since', hoursAgo(1), '--from', folder];
    await archiveBefore(casino, await timeBetween(casino), folder);
    expect(verdictOf(await operator.get(next))).toBe('410 archived');
    for (const table of ['round', 'bet', 'wallet_transaction']) await expectEachRowOnce(table);

    expect(await runCommand(restore, casino.env)).toMatchObject({ code: 0 });
    const { status, text } = await operator.get(next);
    expect([status, text]).toEqual([400, expect.stringContaining('before history was restored')]);
  });
});
