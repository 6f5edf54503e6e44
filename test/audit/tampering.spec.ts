import { linesOf, textOf, verify } from './auditor.js';
import { drop, edit, fixture, FIXTURE_KEY, fixtureRecords, placeOf, repeat } from './fixtures.js';
import { Forger } from './forger.js';

const forger = new Forger();
const OTHER_KEY = 'ab'.repeat(32);
const messagesOf = ({ failures }) => failures.map(({ message }) => message).join('\n');
const verifyForged = (lines, since?) => verify(textOf(lines), forger.verifierKey, since);

describe('a copy that was altered', () => {
  const verifyAltered = (name, alter) => {
    const lines = linesOf(fixture(name));
    alter(lines);
    return verify(textOf(lines), FIXTURE_KEY);
  };
  const inRecords = (alter) => (lines) => alter(lines.slice(1).map(({ record }) => record));
  const renumber = (lines) => lines.slice(1).forEach((line, index) => (line.index = index));

  test.each([
    ['card', inRecords(edit('solo-round', ({ cards }) => cards.reverse())), /deal is.*\n.*not the records/],
    ['stake', inRecords(edit('bets-placed', ({ bets }) => bets[0].amount++)), /not the records/],
    ['payout', inRecords(edit('solo-round', ({ bets }) => bets[0].payout++)), /payout.*\n.*not the records/],
    ['balance', inRecords(edit('transfer', ({ ledger }) => ledger[0].balanceAfter++)), /not the records/],
    ['reason', inRecords(edit('account-status', (record) => (record.reason = 'None'))), /^These are not/],
    ['removed record', (lines) => lines.splice(9, 1), /Expected record 8/],
    ['added record', (lines) => lines.splice(9, 0, lines[9]), /Expected record 9/],
    ['added last record', (lines) => lines.push(lines.at(-1)), /range ends before/],
    ['order', (lines) => lines.splice(9, 2, lines[10], lines[9]), /Expected record 8/],
    [
      'order and numbering',
      (lines) => lines.splice(9, 2, lines[10], lines[9]) && renumber(lines),
      /not the records/,
    ],
    ['end', (lines) => lines.splice(-3), /missing from the end/],
    ['end and header', (lines) => lines.pop() && lines[0].end--, /hashes after the range/],
    [
      'checkpoint',
      ([header]) => (header.checkpoint = header.checkpoint.replace(/\n\d+\n/, '\n5\n')),
      /no valid signature/,
    ],
  ])('fails for its %s', async (_, alter, message) => {
    const summary = await verifyAltered('export.ndjson', alter);
    expect(summary).toMatchObject({ ok: false, isSigned: false, checked: [] });
    expect(messagesOf(summary)).toMatch(message);
  });

  test.each([
    ['period.ndjson', ([header]) => (header.from = '2001-01-01T00:00:00.000Z'), /starts inside the period/],
    ['period.ndjson', ([header]) => (header.to = null), /ends inside the period/],
    ['period.ndjson', ([header]) => header.before.reverse(), /not the records/],
    ['period.ndjson', (lines) => lines[1].record.rules.maxStake++, /proof does not lead/],
    ['receipt.ndjson', (lines) => lines.at(-1).record.bets[0].payout++, /proof does not lead/],
    ['receipt.ndjson', (lines) => delete lines.at(-1).proof, /needs a proof/],
    ['receipt.ndjson', ([header]) => (header.accountId = 'ann'), /account is "bob"; expected "ann"/],
    ['receipt.ndjson', ([header]) => (header.accountId = null), /betCount is 4; expected 1/],
  ])('%s fails after change %#', async (name, alter, message) => {
    expect(messagesOf(await verifyAltered(name, alter))).toMatch(message);
  });
});

describe('a log that is signed but wrong', () => {
  test('passes when nothing is changed, which shows that the forger is sound', async () => {
    expect(await verifyForged(forger.export(fixtureRecords()))).toMatchObject({ failures: [] });
  });

  test('names the record, the round and the payout that was due', async () => {
    const records = fixtureRecords();
    const index = placeOf(records, 'solo-round');
    const { roundId, bets } = records[index];
    const due = bets[0].payout;
    bets[0].payout = 12_345;
    const message = `The payout of bet ${bets[0].id} (500 on player) is 12345; expected ${due}.`;
    expect(await verifyForged(forger.export(records))).toMatchObject({
      isSigned: true,
      failures: [{ index, roundId, message }],
    });
  });

  test.each([
    [/The deal is/, edit('round-finished', ({ cards }) => cards.reverse())],
    [/The deal is/, edit('solo-round', (round) => (round.clientSeed = 'another'))],
    [
      /The winner is/,
      edit('solo-round', (round) => (round.winner = round.winner === 'tie' ? 'player' : 'tie')),
    ],
    [/key of round 1 does not hash/, edit('solo-round', (round) => (round.key = OTHER_KEY))],
    [/seed does not hash/, edit('shoe-finished', (shoe) => (shoe.seed = OTHER_KEY))],
    [/The burnCard is null/, edit('shoe-started', (shoe) => (shoe.burnCard = null), 2)],
    [/The decks is 8; expected 6/, edit('table-rules', ({ rules }) => (rules.decks = 6))],
    [/played-out is not true/, edit('shoe-finished', (shoe) => (shoe.cause = 'played-out'), 1)],
    [/with shoe-finished/, repeat('solo-round', -1)],
    [/number is 1; expected 2/, repeat('solo-round')],
    [/number is 2; expected 1/, drop('solo-round')],
    [/does not offer tie/, edit('table-rules', ({ rules }) => delete rules.bets.tie)],
    [/Keep it to 499/, edit('table-rules', ({ rules }) => (rules.maxStake = 499))],
    [/gives rule version 3/, edit('solo-round', (round) => (round.rulesVersion = 3))],
    [/rulesVersion is 1; expected 2/, edit('round-opened', (round) => (round.rulesVersion = 1), 3)],
    [/commission of bet/, edit('bets-settled', ({ bets }) => bets[0].commission++, 1)],
    [/payout of bet .* is 0; expected 100/, edit('bets-settled', ({ bets }) => (bets[0].payout = 0))],
    [/length of bets is 1; expected 2/, edit('bets-settled', ({ bets }) => bets.pop(), 1)],
    [/amount of bet .* is 70; expected 700/, edit('bets-settled', ({ bets }) => (bets[0].amount = 70), 1)],
    [/with bet-finished/, repeat('bets-settled', 1)],
    [/with bet-finished/, repeat('bet-cancelled')],
    [/has bets that are not settled/, drop('bets-settled', 3)],
    [/is still open/, drop('round-finished')],
    [/betCount is 5; expected 4/, edit('round-finished', (round) => round.betCount++, 2)],
    [/with betting-closed/, edit('bets-placed', (bets) => (bets.at = '2999-01-01T00:00:00.000Z'), -1)],
    [
      /amount of ledger entry 6 is -99; expected -100/,
      edit('bets-placed', ({ ledger }) => ledger[0].amount++),
    ],
    [/balanceAfter of ledger entry 1 is 100001/, edit('transfer', ({ ledger }) => ledger[0].balanceAfter++)],
    [
      /balanceAfter of ledger entry 2 is null/,
      edit('solo-round', ({ ledger }) => (ledger[0].balanceAfter = null)),
    ],
    [/with insufficient-funds/, drop('transfer')],
    [/is not a transfer/, edit('transfer', ({ ledger }) => (ledger[0].kind = 'payout'))],
    [/currency is "USD"; expected "EUR"/, edit('transfer', (transfer) => (transfer.currency = 'USD'))],
    [/no account ann/, drop('account-opened')],
    [/is suspended already/, repeat('account-status')],
    [/loggedAt goes back/, edit('recovery', (record) => (record.loggedAt = '2001-01-01T00:00:00.000Z'))],
  ])('fails with %s', async (message, change) => {
    const records = fixtureRecords();
    change(records);
    const summary = await verifyForged(forger.export(records));
    expect(summary).toMatchObject({ ok: false, isSigned: true });
    expect(messagesOf(summary)).toMatch(message);
  });

  test('fails with a message, whichever field is missing or of another type', async () => {
    const original = fixtureRecords();
    for (const type of new Set(original.map((record) => record.type))) {
      const index = placeOf(original, type);
      for (const name of Object.keys(original[index])) {
        for (const value of [undefined, [null]]) {
          const records = [...original.slice(0, index), { ...original[index], [name]: value }];
          const { failures } = await verifyForged(forger.export(records));
          expect(failures).toMatchObject([{ index, message: expect.stringContaining(`record.${name}`) }]);
        }
      }
    }
  });

  test.each([
    edit('account-opened', (record) => (record.version = 99)),
    edit('account-opened', (record) => (record.type = 'brand-opened')),
    edit('solo-round', ({ bets }) => (bets[0].type = 'lucky-nine')),
    edit('table-rules', ({ rules }) => (rules.bets['lucky-nine'] = { pays: { win: 9 } })),
    edit('shoe-finished', (record) => (record.cause = 'flood')),
    edit('round-finished', (record) => (record.voidCause = 'flood'), 1),
    edit('recovery', (record) => Object.assign(record, { type: 'upgraded', format: 3 })),
  ])('cannot be checked if it has a part from a later version, case %#', async (change) => {
    const records = fixtureRecords();
    change(records);
    await expect(verifyForged(forger.export(records))).rejects.toThrow(/needs a newer verifier/);
  });

  test('passes with fields that were added later, even under names that other types have', async () => {
    const records = fixtureRecords().map((record) => ({
      shoeId: 1,
      roundId: 2,
      tableId: 3,
      key: 4,
      debitId: 5,
      ...record,
    }));
    for (const { rules, bets = [], ledger = [] } of records) {
      for (const part of [rules, rules?.bets.banker, ...bets, ...ledger]) if (part) part.later = true;
    }
    expect(await verifyForged(forger.export(records))).toMatchObject({ failures: [] });
  });

  test('passes with settled bets in another order than they were placed in', async () => {
    const records = fixtureRecords();
    edit('bets-settled', ({ bets }) => bets.reverse(), 1)(records);
    expect(await verifyForged(forger.export(records))).toMatchObject({ failures: [] });
  });

  test('cannot bring a finished shoe back as context, to play on after its seed is published', async () => {
    const records = fixtureRecords();
    const round = records[placeOf(records, 'solo-round')];
    const [started, finished] = ['shoe-started', 'shoe-finished'].map((type) =>
      records.findIndex((record) => record.type === type && record.shoeId === round.shoeId),
    );
    const late = [...records.slice(0, finished + 1), { ...round, loggedAt: '2999-01-01T00:00:00.000Z' }];
    const context = [started, placeOf(records, 'table-rules')];
    const lines = forger.export(late, { start: finished, from: '2998-01-01T00:00:00.000Z', context });
    expect(messagesOf(await verifyForged(lines))).toMatch(/as started and not finished/);
    expect(messagesOf(await verifyForged(lines.toSpliced(-1, 0, lines[1])))).toMatch(/as context already/);
  });
});

describe('a history that was rewritten and signed again', () => {
  const original = fixtureRecords();
  const rewritten = original.with(0, { ...original[0], by: 'someone-else' });

  test.each([1, 20, original.length])('is exposed by a kept checkpoint of size %i', async (size) => {
    const kept = forger.checkpoint(original.slice(0, size));
    expect((await verifyForged(forger.export(original), kept)).ok).toBe(true);
    expect(messagesOf(await verifyForged(forger.export(rewritten), kept))).toMatch(/were rewritten/);
  });

  test('is exposed outside the range too, whatever proof comes with it', async () => {
    const lines = forger.export(rewritten, { end: 1, to: '2001-01-01T00:00:00.000Z' });
    lines[0].consistency = { oldSize: 32, hashes: lines[0].after.slice(-1) };
    expect(messagesOf(await verifyForged(lines, forger.checkpoint(original.slice(0, 32))))).toMatch(
      /were rewritten/,
    );
  });

  test('is exposed when it was only shortened', async () => {
    const summary = await verifyForged(forger.export(original.slice(0, 20)), forger.checkpoint(original));
    expect(messagesOf(summary)).toMatch(/this log only 20/);
  });

  test('passes a checkpoint of the empty log', async () => {
    expect((await verifyForged(forger.export(rewritten), forger.checkpoint([]))).ok).toBe(true);
  });
});
