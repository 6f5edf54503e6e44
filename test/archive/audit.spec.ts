import { join } from 'node:path';
import {
  checkpointOf,
  download,
  keyOf,
  linesOf,
  logged,
  sizeOf,
  useFiles,
  verify,
} from '../audit/auditor.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres, useCasino } from '../support/casino.js';
import { archiveBefore, timeBetween } from './run-archive.js';

describeOnPostgres('the audit routes after archiving', () => {
  const casino = useCasino();
  const { auditor, operator, nobody } = casino;
  const folder = join(useFiles().folder, 'archive');
  const bets = [bet('banker', 1000)];
  let key, cut, kept, solo, old, oldShared, straddling, later, everything, proofs;
  const hand = async ({ account, path }) => (await account.do(path, { bets })).round;
  const entries = async (query = '') => (await auditor.read(`/v1/audit/entries?limit=1000&${query}`)).data;
  const sinceCut = () => everything.filter(({ record }) => record.loggedAt >= cut);
  const readProofs = () =>
    Promise.all(
      everything.flatMap(({ index }) => [
        auditor.read(
          `/v1/audit/proofs/inclusion?index=${index}&size=${Math.min(index + 3, everything.length)}`,
        ),
        auditor.read(`/v1/audit/proofs/consistency?oldSize=${index + 1}&newSize=${everything.length}`),
      ]),
    );

  beforeAll(async () => {
    key = await keyOf(casino);
    solo = await casino.solo({ reshuffle: 'cut-card' });
    const { account } = solo;
    old = await hand(solo);
    await account.do(`/v1/shoes/${solo.shoe.id}/finish`);
    solo.path = `/v1/shoes/${(await account.do('/v1/shoes', { tableId: solo.table.id })).id}/rounds`;
    for (let count = 0; count < 4; count++) await hand(solo);
    [oldShared, straddling] = [await casino.dealerRound(), await casino.dealerRound()];
    for (const { path } of [oldShared, straddling]) await account.do(`${path}/bets`, { bets });
    await operator.do(`${oldShared.path}/deal`);
    await casino.account();
    cut = await timeBetween(casino);
    kept = await checkpointOf(casino);

    await operator.do(`${straddling.path}/deal`);
    for (let count = 0; count < 3; count++) later = await hand(solo);
    await logged(casino);
    everything = await entries();
    proofs = await readProofs();
    expect(await nobody.read('/v1/audit/archive')).toEqual({ archivedBefore: null });
    await archiveBefore(casino, cut, folder);
    expect(await casino.sql('SELECT FROM log_entry WHERE "subjectId" = $1', [old.id])).toEqual([]);
  });

  test('what is archived is refused, whether or not its records are still there', async () => {
    const early = new Date(Date.parse(cut) - 1).toISOString();
    const paths = [
      ...['start=0', `start=${sizeOf(kept) - 2}`, `from=${early}`, `to=${cut}`, `roundId=${old.id}`].map(
        (query) => `/v1/audit/entries?${query}`,
      ),
      `/v1/audit/export?from=${early}`,
      `/v1/audit/export?to=${cut}`,
      // This round's shoe goes on, so its row stays.
      `/v1/audit/entries?roundId=${oldShared.round.id}`,
      `${oldShared.path}/receipt`,
      `/v1/rounds/${old.id}/receipt`,
    ];
    for (const path of paths)
      expect([path, verdictOf(await auditor.get(path))]).toEqual([path, '410 archived']);
    expect(verdictOf(await solo.account.get(`/v1/rounds/${old.id}/receipt`))).toBe('410 archived');
    expect(await nobody.read('/v1/audit/archive')).toEqual({ archivedBefore: cut });
  });

  test('entries start at the cut, and a round that was open then has them all', async () => {
    const isOld = ({ index }) => index < everything.length;
    expect((await auditor.read('/v1/audit/entries')).archivedBefore).toBe(cut);
    for (const query of ['', `from=${cut}`, `from=${cut}&start=0`, `start=${sizeOf(kept)}`])
      expect((await entries(query)).filter(isOld)).toEqual(sinceCut());
    const ofAccount = sinceCut().filter(({ record }) => record.accountId === solo.account.id);
    expect(ofAccount.length).toBeGreaterThan(3);
    expect(await entries(`accountId=${solo.account.id}`)).toEqual(ofAccount);
    expect(await entries(`roundId=${straddling.round.id}`)).toEqual(
      everything.filter(({ record }) => record.roundId === straddling.round.id),
    );
  });

  test('an export starts at the cut, says so, and extends a kept checkpoint', async () => {
    const text = await download(auditor, `/v1/audit/export?sinceSize=${sizeOf(kept)}`);
    expect(linesOf(text)[0]).toMatchObject({ from: cut, start: sizeOf(kept) - 1 });
    expect(await verify(text, key, kept)).toMatchObject({ isSigned: true, failures: [] });
    const period = await download(auditor, `/v1/audit/export?to=${everything.at(-1).record.loggedAt}`);
    expect(await verify(period, key)).toMatchObject({ isSigned: true, failures: [] });
  });

  test('a round or a shoe that straddles the cut has whole receipts', async () => {
    for (const caller of [auditor, solo.account]) {
      for (const { id } of [straddling.round, later]) {
        const receipt = await download(caller, `/v1/rounds/${id}/receipt`);
        expect(await verify(receipt, key)).toMatchObject({ isSigned: true, failures: [] });
      }
    }
  });

  test('every proof is as it was', async () => {
    expect(await readProofs()).toEqual(proofs);
  });
});
