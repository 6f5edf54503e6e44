import { provesConsistency } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { verdictOf } from '../support/caller.js';
import { describeOnPostgres } from '../support/casino.js';
import { checkpointOf, download, keyOf, linesOf, logged, recordsOf, textOf, verify } from './auditor.js';
import { leafOf, pathOf, rootOf } from './forger.js';
import { usePlayedCasino } from './scenario.js';

const sum = (items, name) => String(Math.abs(items.reduce((total, item) => total + item[name], 0)));

describeOnPostgres('the audit routes', () => {
  const { casino, played } = usePlayedCasino({ inSteps: true });
  const { auditor, nobody } = casino;
  const exported = (query = '') => download(auditor, `/v1/audit/export?${query}`);
  const receiptOf = (caller, { id }, query = '') => download(caller, `/v1/rounds/${id}/receipt?${query}`);
  let key, records, leaves, times;

  beforeAll(async () => {
    key = await keyOf(casino);
    records = await recordsOf(casino);
    leaves = records.map(leafOf);
    times = [...new Set(records.map(({ loggedAt }) => loggedAt))];
  });

  test('the checkpoint is public text, and signs the tree of the records', async () => {
    const { origin } = await nobody.read('/v1/audit/key');
    const { type, text } = await nobody.get('/v1/audit/checkpoint');
    expect(type).toBe('text/plain');
    expect(text.split('\n').slice(0, 4)).toEqual([
      origin,
      `${records.length}`,
      rootOf(leaves).toString('base64'),
      '',
    ]);
    expect(new Set(records.map(({ salt }) => salt)).size).toBe(records.length);
  });

  test('entries are listed from an index, by type and by round', async () => {
    const entries = records.map((record, index) => ({ index, record }));
    const list = async (query) => (await auditor.read(`/v1/audit/entries?${query}`)).data;
    const { id, shoeId } = played.sharedRound;
    expect(await list('start=3&limit=2')).toEqual(entries.slice(3, 5));
    expect(await list('type=Transfer')).toEqual(entries.filter(({ record }) => record.type === 'transfer'));
    expect(await list(`roundId=${id}`)).toEqual(entries.filter(({ record }) => record.roundId === id));
    expect(await list(`roundId=${shoeId}`)).toEqual([]);
  });

  test('proofs are valid for old sizes as for the newest', async () => {
    const headOf = (size) => ({ size, root: rootOf(leaves.slice(0, size)) });
    for (const size of [1, 16, 33, records.length]) {
      for (let index = 0; index < size; index += 3) {
        const inclusion = await auditor.read(`/v1/audit/proofs/inclusion?index=${index}&size=${size}`);
        expect(inclusion.hashes).toEqual(pathOf(index, leaves.slice(0, size)));
        const { hashes } = await auditor.read(
          `/v1/audit/proofs/consistency?oldSize=${index + 1}&newSize=${size}`,
        );
        const proof = hashes.map((hash) => Buffer.from(hash, 'base64'));
        expect(provesConsistency(nodePrimitives, proof, headOf(index + 1), headOf(size))).toBe(true);
      }
    }
  });

  test.each([
    'proofs/inclusion?index=2&size=2',
    'proofs/inclusion?index=0&size=9999',
    'proofs/consistency?oldSize=3&newSize=2',
    'proofs/consistency?oldSize=1&newSize=9999',
    'export?from=2026-02-01&to=2026-01-01',
    'export?sinceSize=9999',
  ])('%s is refused', async (path) => {
    expect(verdictOf(await auditor.get(`/v1/audit/${path}`))).toBe('400 invalid-request');
  });

  test.each(['entries', 'export', 'proofs/inclusion?index=0&size=1'])('%s needs a key', async (path) => {
    expect(verdictOf(await nobody.get(`/v1/audit/${path}`))).toBe('401 unauthenticated');
    expect(verdictOf(await played.ann.get(`/v1/audit/${path}`))).toBe('403 forbidden');
  });

  describe('exports', () => {
    test('the whole log verifies, with the totals that the API shows', async () => {
      const { failures, counts, totals, notChecked } = await verify(await exported(), key);
      const bets = await auditor.list('/v1/bets');
      const settlements = await auditor.list('/v1/settlements');
      const inEuros = settlements.filter(({ currency }) => currency === 'EUR');
      expect(failures).toEqual([]);
      expect(counts).toMatchObject({ bets: bets.length, settlements: settlements.length, voidRounds: 1 });
      expect(totals.map(({ currency }) => currency)).toEqual(['EUR', 'JPY']);
      expect(totals[0]).toEqual({
        currency: 'EUR',
        deposits: '200000',
        withdrawals: '5000',
        adjustments: '-25',
        stakes: '4554',
        payouts: sum(
          inEuros.filter(({ outcome }) => outcome !== 'refund'),
          'payout',
        ),
        refunds: '250',
        commission: sum(inEuros, 'commission'),
      });
      expect(notChecked.join()).toContain(played.openRound.id);
    });

    test('a period verifies wherever it starts and ends, and counts only its own records', async () => {
      for (const [place, from] of times.entries()) {
        for (const to of [from, times[place + 1], '2999-01-01']) {
          const { failures, counts } = await verify(
            await exported(`from=${from}${to ? `&to=${to}` : ''}`),
            key,
          );
          const inside = records.filter(({ loggedAt }) => loggedAt >= from && !(loggedAt >= to));
          expect({ from, to, failures, records: counts.records }).toEqual({
            from,
            to,
            failures: [],
            records: inside.length,
          });
        }
      }
    });

    test.each(['to=2001-01-01', 'from=2999-01-01'])('the empty period %s verifies', async (query) => {
      expect(await verify(await exported(query), key)).toMatchObject({ ok: true, counts: { records: 0 } });
    });

    test('leaving out any context that play depends on fails', async () => {
      const { loggedAt } = records.find(
        ({ type, roundId }) => type === 'round-finished' && roundId === played.sharedRound.id,
      );
      const lines = linesOf(await exported(`from=${loggedAt}`));
      const context = lines.filter(({ proof }) => proof);
      expect(context.map(({ record }) => record.type)).toEqual(
        expect.arrayContaining([
          'table-rules',
          'shoe-started',
          'round-finished',
          'round-opened',
          'bets-placed',
        ]),
      );
      for (const left of context) {
        const { ok } = await verify(textOf(lines.filter((line) => line !== left)), key);
        expect({ left, ok }).toEqual({ left, ok: false });
      }
    });

    test('sinceSize proves a saved checkpoint that lies outside the range', async () => {
      const kept = await checkpointOf(casino);
      await casino.account();
      await logged(casino);
      const period = `to=${times[2]}`;
      await expect(verify(await exported(period), key, kept)).rejects.toThrow(`sinceSize=${records.length}`);
      expect((await verify(await exported(`${period}&sinceSize=${records.length}`), key, kept)).ok).toBe(
        true,
      );
      expect((await verify(await exported(), key, kept)).ok).toBe(true);
      const receipt = await receiptOf(played.ann, played.soloRound, `sinceSize=${records.length}`);
      expect((await verify(receipt, key, kept)).ok).toBe(true);
    });
  });

  describe('receipts', () => {
    test.each([
      ['ann', 'soloRound', 3],
      ['yui', 'cutCardRound', 1],
      ['ann', 'sharedRound', 2],
      ['bob', 'sharedRound', 2],
      ['wes', 'sharedRound', 1],
      ['ann', 'voidRound', 1],
      ['ann', 'timedRound', 1],
    ])("%s's part in the %s verifies, and shows no other account", async (accountId, round, bets) => {
      const text = await receiptOf(played[accountId], played[round]);
      const { result } = await auditor.read(`/v1/rounds/${played[round].id}`);
      expect(await verify(text, key)).toMatchObject({
        failures: [],
        receipt: { roundId: played[round].id, accountId, winner: result?.winner ?? null },
        counts: { bets, settlements: bets },
      });
      expect(new Set(text.match(/"(ann|bob|wes|yui)"/g))).toEqual(new Set([`"${accountId}"`]));
      expect(await receiptOf(auditor, played[round], `accountId=${accountId}`)).toBe(text);
    });

    test('a key gets the whole of a shared round', async () => {
      const summary = await verify(await receiptOf(auditor, played.sharedRound), key);
      expect(summary).toMatchObject({ failures: [], receipt: { accountId: null }, counts: { bets: 5 } });
    });

    test('no line can be left out', async () => {
      for (const caller of [played.bob, auditor]) {
        const lines = linesOf(await receiptOf(caller, played.sharedRound));
        for (const left of lines.slice(1)) {
          const { ok } = await verify(textOf(lines.filter((line) => line !== left)), key);
          expect({ left, ok }).toEqual({ left, ok: false });
        }
      }
    });

    test.each([
      ['bob', 'soloRound', '', '404 not-found'],
      ['yui', 'sharedRound', '', '404 not-found'],
      ['bob', 'sharedRound', '?accountId=ann', '403 forbidden'],
      ['bob', 'openRound', '', '503 not-logged-yet'],
    ])('%s asking for the %s%s gets %s', async (accountId, round, query, verdict) => {
      expect(verdictOf(await played[accountId].get(`/v1/rounds/${played[round].id}/receipt${query}`))).toBe(
        verdict,
      );
    });
  });
});
