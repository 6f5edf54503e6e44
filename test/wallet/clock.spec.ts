import pg from 'pg';
import { claimCalls } from '#api/wallet/claim-calls';
import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { STARTING_BALANCE, useCasinoWithWallet } from '../support/wallet.js';

describeOnPostgres("after the database's clock steps back by an hour", () => {
  const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 60_000 });
  const onPlayer = { bets: [bet('player', 100)] };

  test('the claim walks its indexes, even with statistics from when nothing was pending', async () => {
    const client = new pg.Client(casino.databaseUrl);
    await client.connect();
    await client.query(`BEGIN;
      INSERT INTO wallet_transaction (id, kind, status, "accountId", currency, amount, "tableId", "roundId",
        "debitIds", "roundClosed", attempts, "createdAt")
      SELECT gen_random_uuid(), 'credit', 'confirmed', n, 'EUR', 1, 't', gen_random_uuid(), '{}', false, 1, now()
      FROM generate_series(1, 2000) n;
      ANALYZE wallet_transaction`);
    const explain = async (text, values) =>
      (await client.query(values ? `EXPLAIN ${text}` : text, values)).rows;
    const room = { calls: 64, retries: 64, busyAccountIds: [] };
    const plan = JSON.stringify(await claimCalls(explain, room, 10).finally(() => client.end()));
    expect(plan.match(/Sort|wallet_transaction_dueAt_idx/g)).toEqual(
      Array(4).fill('wallet_transaction_dueAt_idx'),
    );
  });

  test('credits, rollbacks and stale debits do not wait out the step, and a lease still holds', async () => {
    const solos = await Promise.all(Array.from({ length: 5 }, () => casino.solo({}, { wallet: 'operator' })));
    const [unsent, retried, rolledBack, stale, leased] = solos.map(({ account }) => account);
    for (const account of [unsent, retried, leased]) wallet.hold(account, 'credit');
    wallet.faults.set(rolledBack.id, ({ type }) =>
      type === 'debit' ? { loseAnswer: true } : new Promise(() => 0),
    );
    wallet.misbehave(stale, 'debit', { delayAfterMs: 60_000 });
    for (const { account, path } of solos) account.post(path, onPlayer).catch(() => undefined);
    await eventually(() => wallet.calls.filter(({ type }) => type !== 'balance').length === 9);

    await casino.instances[0].kill();
    wallet.faults.clear();
    await casino.sql(
      `UPDATE wallet_transaction SET attempts = 0 WHERE "accountId" = $1 AND kind = 'credit'`,
      [unsent.id],
    );
    await casino.sql(
      `UPDATE wallet_transaction SET "dueAt" = now() + CASE "accountId" WHEN $1 THEN interval '65 s' ELSE '1 h' END
       WHERE status = 'pending'`,
      [leased.id],
    );
    await casino.addInstance();

    for (const account of [unsent, retried, rolledBack, stale]) await wallet.quiet(account);
    expect(solos.map(({ account }) => wallet.appliedTo(account).map(({ type }) => type))).toEqual([
      ['debit', 'credit'],
      ['debit', 'credit'],
      ['debit', 'rollback'],
      ['debit', 'rollback'],
      ['debit'],
    ]);
    expect([rolledBack, stale].map(wallet.balanceOf)).toEqual([STARTING_BALANCE, STARTING_BALANCE]);
  });
});
