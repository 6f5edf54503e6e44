import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { STARTING_BALANCE, useCasinoWithWallet } from '../support/wallet.js';

describeOnPostgres("after the database's clock steps back by an hour", () => {
  const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 60_000 });
  const onPlayer = { bets: [bet('player', 100)] };

  test('credits, rollbacks and stale debits do not wait out the step, and a lease still holds', async () => {
    const solos = await Promise.all(Array.from({ length: 3 }, () => casino.solo({}, { wallet: 'operator' })));
    const [rolledBack, stale, leased] = solos.map(({ account }) => account);
    const refunded = await casino.account({ wallet: 'operator' });
    for (const account of [refunded, leased]) wallet.hold(account, 'credit');
    wallet.faults.set(rolledBack.id, ({ type }) =>
      type === 'debit' ? { loseAnswer: true } : new Promise(() => 0),
    );
    wallet.misbehave(stale, 'debit', { delayAfterMs: 60_000 });

    // The closing credit waits for the refund, so it has never been sent.
    const { path } = await casino.dealerRound();
    const { bets } = await refunded.do(`${path}/bets`, onPlayer);
    await refunded.do(`/v1/bets/${bets[0].id}/cancel`);
    await casino.operator.do(`${path}/deal`);
    for (const solo of solos) solo.account.post(solo.path, onPlayer).catch(() => undefined);
    await eventually(() => wallet.calls.filter(({ type }) => type !== 'balance').length === 7);

    await casino.instances[0].kill();
    wallet.faults.clear();
    await casino.sql(
      `UPDATE wallet_transaction SET "dueAt" = now() + CASE "accountId" WHEN $1 THEN interval '65 s' ELSE '1 h' END
       WHERE status = 'pending'`,
      [leased.id],
    );
    await casino.addInstance();

    const accounts = [refunded, rolledBack, stale];
    for (const account of accounts) await wallet.quiet(account);
    expect([...accounts, leased].map((account) => wallet.appliedTo(account).map(({ type }) => type))).toEqual(
      [['debit', 'credit', 'credit'], ['debit', 'rollback'], ['debit', 'rollback'], ['debit']],
    );
    expect(accounts.map(wallet.balanceOf)).toEqual(Array(3).fill(STARTING_BALANCE));
  });
});
