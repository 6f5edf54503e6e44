import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { STARTING_BALANCE, useCasinoWithWallet } from '../support/wallet.js';

describeOnPostgres("after the database's clock steps back by an hour", () => {
  const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 60_000 });
  const onPlayer = { bets: [bet('player', 100)] };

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
