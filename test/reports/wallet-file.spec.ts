// `baccarat wallet reconcile`, against files that are made from the reference wallet's own books.
import { randomUUID } from 'node:crypto';
import { useFiles } from '../audit/auditor.js';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useBrands, useCasinoWithWallet } from '../support/wallet.js';

const save = useFiles();

async function reconcile({ env }, rows, ...options) {
  const file = save(`${randomUUID()}.csv`, [['transactionId', 'amount'], ...rows].join('\n'));
  const { code, stdout, stderr } = await runCommand(['wallet', 'reconcile', file, ...options], env);
  return { code, stderr, lines: stdout.trim().split('\n') };
}

const booksOf = (wallet) =>
  wallet.server.applied.map(({ type, transactionId, amount }) => [
    transactionId,
    type === 'debit' ? -amount : amount,
  ]);

/** Leaves the wallet with debits of 100 and 300, a credit of 100, and a closing credit of 300. */
async function play(casino, wallet, account) {
  const { path } = await casino.dealerRound();
  const { bets } = await account.do(`${path}/bets`, { bets: [bet('player', 100)] });
  await account.do(`${path}/bets`, { bets: [bet('tie', 300)] });
  await account.do(`/v1/bets/${bets[0].id}/cancel`);
  await casino.operator.do(`${path}/void`, { reason: 'Misdeal' });
  await wallet.quiet(account);
}

describeOnPostgres('on PostgreSQL', () => {
  const { casino, wallet } = useCasinoWithWallet();
  const addBrand = useBrands(casino);
  let north;

  beforeAll(async () => {
    north = await addBrand();
    await play(casino, north.wallet, await north.launch());
    await play(casino, wallet, await casino.account({ wallet: 'operator' }));
  });

  test("a wallet's own books agree, with only DATABASE_URL set", async () => {
    const env = { DATABASE_URL: casino.env.DATABASE_URL };
    expect(await reconcile({ env }, booksOf(north.wallet), '--brand', north.id)).toMatchObject({
      code: 0,
      lines: [`The wallet of ${north.id} confirmed 4 calls.`, 'The file has 4 rows.', 'No differences.'],
    });
  });

  test('it lists what is missing on either side, doubled or different', async () => {
    const [[first], second, [refund], [closing]] = booksOf(north.wallet);
    const [[foreign]] = booksOf(wallet);
    const rows = [[first, 100], second, second, [refund, 99], [foreign, -100], ['\u001b[2J\u009b', 5]];
    expect(await reconcile(casino, rows, '--brand', north.id)).toMatchObject({
      code: 1,
      lines: [
        `Doubled: ${second[0]}. The file has -300 on line 3, and -300 on line 4.`,
        `Different: ${refund}. Line 5 has 99, but the service sent a credit of 100 (EUR).`,
        `Missing in the service: ${foreign}. Line 6 has -100, but that call went to another wallet.`,
        'Missing in the service: "\\u001b[2J?". Line 7 has 5, but the service has no such call.',
        `Different: ${first}. Line 2 has 100, but the file's other debits are negative.`,
        expect.stringContaining(`Missing in the file: ${closing}. The wallet confirmed this credit of 300`),
        `The wallet of ${north.id} confirmed 4 calls.`,
        'The file has 6 rows.',
        'Found 6 differences.',
      ],
    });
  });

  test('a debit whose answer was lost must come with its rollback', async () => {
    const south = await addBrand();
    const account = await south.launch();
    const { path } = await casino.dealerRound();
    const release = south.wallet.hold(account, 'debit');
    const placing = account.post(`${path}/bets`, { bets: [bet('player', 100)] });
    await eventually(() => south.wallet.callsOf(account, 'debit').length > 0);
    await casino.operator.do(`${path}/deal`);
    release();
    await placing;
    await south.wallet.quiet(account);

    const [debit, rollback] = booksOf(south.wallet);
    const [whole, short] = await Promise.all(
      [[debit, rollback], [debit]].map((rows) => reconcile(casino, rows, '--brand', south.id)),
    );
    expect([whole.code, short.code]).toEqual([0, 1]);
    expect(short.lines[0]).toMatch(`Missing in the file: ${rollback[0]}. This rollback was confirmed at`);
  });

  test('each status and each edge of a period has its rule, on any page of a long file', async () => {
    const { id: brandId, launch } = await addBrand();
    const [account, roundId] = [await launch(), randomUUID()];
    const [rows, expected] = [[], []];
    const MARCH = '2025-03-15';

    /** Stores a call for 100, which the file has with the amount `booked`, and which is reported as `finding`. */
    async function add(
      kind,
      status,
      booked,
      finding?,
      {
        created = MARCH,
        ended = created,
        id = randomUUID(),
        amount = 100,
        debitId = null,
        wasResolved = false,
      } = {},
    ) {
      const [dueAt, finishedAt] = status === 'pending' ? ['9000-01-01', null] : [null, `${ended}T00:00Z`];
      await casino.sql(
        `INSERT INTO wallet_transaction (id, kind, status, "accountId", "brandId", currency, amount, "tableId",
          "roundId", "debitIds", "roundClosed", attempts, "createdAt", "dueAt", "finishedAt", "heldAt", "wasResolved")
        VALUES ($1, $2, $3, $4, $5, 'EUR', $6, 'any', $7, $8, false, 1, $9, $10, $11, $10, $12)`,
        [id, kind, status, account.id, brandId, amount, roundId, debitId ? [debitId] : []].concat([
          `${created}T00:00Z`,
          dueAt,
          finishedAt,
          wasResolved,
        ]),
      );
      if (booked !== null) rows.push([id, booked]);
      if (finding) expected.push(`${finding}: ${id}`);
      return id;
    }
    const missing = 'Missing in the file';

    await add('credit', 'confirmed', null, undefined, { amount: 0 });
    await add('credit', 'confirmed', 5, 'Different', { amount: 0 });
    await add('credit', 'confirmed', 0, 'Different');
    await add('credit', 'confirmed', 100, 'Note', { wasResolved: true });
    await add('credit', 'confirmed', -100, 'Different');
    for (const [kind, status] of [
      ['credit', 'pending'],
      ['credit', 'resolved'],
      ['debit', 'refused'],
    ]) {
      await add(kind, status, 100, 'Not confirmed');
      await add(kind, status, 0);
      await add(kind, status, null);
    }
    for (const [debited, status, returned, finding] of [
      [null, 'confirmed', null],
      [null, 'confirmed', 0],
      [null, 'confirmed', 100, 'Note'],
      [100, 'confirmed', 0, missing],
      [100, 'confirmed', 90, 'Different'],
      [100, 'pending', null, missing],
      [100, 'resolved', null],
    ])
      await add('rollback', status, returned, finding, {
        debitId: await add('debit', 'rolled-back', debited),
      });

    await add('debit', 'confirmed', null, missing, { created: '2025-03-01' });
    await add('debit', 'confirmed', null, undefined, { created: '2025-04-01' });
    await add('debit', 'confirmed', 100, undefined, { created: '2025-02-28' });
    await add('credit', 'confirmed', null, missing, { created: '2025-01-10', ended: MARCH });
    await add('credit', 'confirmed', null, undefined, { ended: '2025-04-02' });
    await add('credit', 'resolved', 100, 'Not confirmed', { ended: '2025-04-02' });

    rows.push([await add('credit', 'confirmed', 100, 'Doubled', { created: '2025-02-28' }), 100]);

    const many = await casino.sql(
      `INSERT INTO wallet_transaction (id, kind, status, "accountId", "brandId", currency, amount, "tableId",
        "roundId", "debitIds", "roundClosed", attempts, "createdAt", "finishedAt")
      SELECT gen_random_uuid(), 'debit', 'confirmed', $1, $2, 'EUR', n, 'any', gen_random_uuid(), '{}', false, 1,
        '2025-03-02', '2025-03-02' FROM generate_series(1, 5001) n RETURNING id, amount`,
      [account.id, brandId],
    );
    rows.unshift(...many.map(({ id, amount }) => [id, amount]));

    const period = ['--from', '2025-03-01T01:00+01:00', '--to', '2025-04-01'];
    const { code, lines } = await reconcile(casino, rows, '--brand', brandId, ...period);
    const findings = lines.slice(0, -3).map((line) => line.split('.')[0]);
    expect([code, findings.sort()]).toEqual([1, expected.sort()]);
    expect(lines.at(-2)).toMatch(/with 3 rows outside the period/);
  });

  test.each([
    [['--brand', 'nobody'], 'There is no brand "nobody"'],
    [['--from', '2025-03-01T06:00'], 'a time with an offset'],
    [['--from', '2025-03-01', '--to', '2025-03-01'], 'must be after --from'],
  ])('%j exits with 2', async (options, message) => {
    const stderr = expect.stringContaining(message);
    expect(await reconcile(casino, [], ...options)).toEqual({ code: 2, stderr, lines: [''] });
  });
});

describe('on the embedded database', () => {
  const { casino, wallet } = useCasinoWithWallet({ env: { DATABASE_URL: undefined } });

  test("it compares the house's wallet, once the service has stopped", async () => {
    await play(casino, wallet, await casino.account({ wallet: 'operator' }));
    await casino.instances[0].stop();
    expect(await reconcile(casino, booksOf(wallet))).toMatchObject({
      code: 0,
      lines: ["The house's wallet confirmed 4 calls.", 'The file has 4 rows.', 'No differences.'],
    });
  }, 60_000);
});
