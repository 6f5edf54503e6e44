import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { STARTING_BALANCE, useCasinoWithWallet } from '../support/wallet.js';

const hand = { bets: [bet('player', 300), bet('tie', 100)] };
const ABANDONED = { cause: 'abandoned', reason: 'Its sealed seed is damaged.' };

describeOnPostgres('a shoe whose sealed seed is damaged', () => {
  const { casino, wallet } = useCasinoWithWallet();
  const { operator } = casino;
  const baccarat = (...args) => runCommand(args, casino.env);

  const damage = (shoeId) =>
    casino.sql(`UPDATE shoe SET "sealedSeed" = replace("sealedSeed", 'v1.', 'v1.AAAA') WHERE id = $1`, [
      shoeId,
    ]);

  async function damagedSolo() {
    const solo = await casino.solo();
    await solo.account.do(solo.path, hand);
    await damage(solo.shoe.id);
    return solo;
  }

  /** An open round with bets from both kinds of wallet. */
  async function damagedRound(mode = 'dealer') {
    const table = await casino.table(mode, { bettingSeconds: 300, pauseSeconds: 0 });
    if (mode === 'dealer') await operator.do(`/v1/tables/${table.id}/rounds`);
    const round = await eventually(
      async () => (await operator.list(`/v1/rounds?tableId=${table.id}`))[0] ?? null,
    );
    const accounts = [await casino.account(), await casino.account({ wallet: 'operator' })];
    for (const account of accounts) await account.do(`/v1/rounds/${round.id}/bets`, hand);
    await damage(round.shoeId);
    return { table, round, accounts, path: `/v1/rounds/${round.id}` };
  }

  async function expectAbandoned(shoeId) {
    const shoe = await operator.read(`/v1/shoes/${shoeId}`);
    expect(shoe).toMatchObject({ status: 'finished', seed: null, finish: ABANDONED });
  }

  async function expectRefunded({ table, round, accounts, path }) {
    const [internal, remote] = accounts;
    expect(await operator.read(path)).toMatchObject({ status: 'void', proof: null, void: ABANDONED });
    await expectAbandoned(round.shoeId);
    await wallet.quiet(remote);
    expect(await operator.list(`/v1/wallet-transactions?kind=credit&accountId=${remote.id}`)).toMatchObject([
      { status: 'confirmed', amount: 400, roundId: round.id },
    ]);
    expect([await casino.balanceOf(internal), wallet.balanceOf(remote)]).toEqual([100_000, STARTING_BALANCE]);
    await expectBooksToBalance(casino, accounts);
    const events = await casino.sql(
      'SELECT type FROM table_event WHERE "tableId" = $1 ORDER BY sequence LIMIT 4',
      [table.id],
    );
    expect(events.map(({ type }) => type)).toEqual([
      'shoe-started',
      'round-opened',
      'round-voided',
      'shoe-finished',
    ]);
  }

  test.each([
    ['void', { reason: 'Stuck' }],
    ['deal', undefined],
  ])('is abandoned by a %s, and its table goes on', async (verb, body) => {
    const shared = await damagedRound();
    expect((await operator.do(`${shared.path}/${verb}`, body)).void).toEqual({
      ...ABANDONED,
      by: 'pit-boss',
    });
    await expectRefunded(shared);
    expect((await operator.do(`/v1/tables/${shared.table.id}/rounds`)).number).toBe(1);
  });

  test('is abandoned by the table clock, which opens the next round', async () => {
    const shared = await damagedRound('timed');
    await casino.sql('UPDATE game_table SET "dueAt" = now() WHERE id = $1', [shared.table.id]);
    await eventually(async () => (await operator.list(`/v1/rounds?tableId=${shared.table.id}`)).length === 2);
    await expectRefunded(shared);
    await operator.change(`/v1/tables/${shared.table.id}`, { status: 'paused' });
  });

  test.each([
    ['a finish', ({ shoeId }) => `/v1/shoes/${shoeId}/finish`],
    ['the next round', ({ tableId }) => `/v1/tables/${tableId}/rounds`],
  ])('is abandoned between rounds by %s', async (_, pathFor) => {
    const { round, path } = await casino.dealerRound();
    await operator.do(`${path}/deal`);
    await damage(round.shoeId);
    await operator.do(pathFor(round));
    await expectAbandoned(round.shoeId);
  });

  test.each([
    ['a finish', ({ account, shoe }) => account.do(`/v1/shoes/${shoe.id}/finish`)],
    ['a new shoe', ({ account, table }) => account.do('/v1/shoes', { tableId: table.id })],
  ])('deals no solo round, and is abandoned by %s', async (_, end) => {
    const solo = await damagedSolo();
    expect(verdictOf(await solo.account.post(solo.path, hand))).toBe('409 shoe-finished');
    await end(solo);
    await expectAbandoned(solo.shoe.id);
  });

  test('is abandoned by recover', async () => {
    const [solo, shared, sound] = [await damagedSolo(), await damagedRound(), await casino.solo()];
    const { code, stdout, stderr } = await baccarat('recover');
    expect({ code, stderr }).toMatchObject({ code: 0 });
    for (const id of [solo.shoe.id, shared.round.shoeId])
      expect(stdout).toMatch(new RegExp(`${id}.*abandoned`));
    expect((await operator.read(`/v1/shoes/${sound.shoe.id}`)).finish.cause).toBe('recovery');
    const withNewToken = async ({ id }) => casino.as((await operator.do(`/v1/accounts/${id}/tokens`)).token);
    await (await withNewToken(sound.account)).do('/v1/shoes', { tableId: sound.table.id });
    // This instance has dealt from the seed before, and its next keys may have been seen.
    expect(verdictOf(await (await withNewToken(solo.account)).post(solo.path, hand))).toBe(
      '409 shoe-finished',
    );

    await expectAbandoned(solo.shoe.id);
    await operator.do('/v1/wallet-transactions/release', { reason: 'Checked' });
    await expectRefunded(shared);
  });
});
