import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';

describeOnPostgres("a resolve while another instance's attempt is at the wallet", () => {
  const { casino, wallet } = useCasinoWithWallet({ timeoutMs: 60_000 });
  const pathOf = ({ id }) => `/v1/wallet-transactions/${id}`;
  const resolveAt = (instance, call) =>
    casino.operator.at(instance).post(`${pathOf(call)}/resolve`, { reason: 'Paid by hand' });
  const endLease = ({ id }, secondsAgo) =>
    casino.sql('UPDATE wallet_transaction SET "dueAt" = now() - make_interval(secs => $2) WHERE id = $1', [
      id,
      secondsAgo,
    ]);

  /** Returns a refund whose first attempt waits at the wallet. */
  async function refundInFlight() {
    const [account, { path }] = await Promise.all([
      casino.account({ wallet: 'operator' }),
      casino.dealerRound(),
    ]);
    const { bets } = await account.do(`${path}/bets`, { bets: [bet('player', 100)] });
    const answer = wallet.hold(account, 'credit');
    await account.do(`/v1/bets/${bets[0].id}/cancel`);
    const { transactionId: id } = await eventually(() => wallet.callsOf(account, 'credit')[0] ?? null);
    return { id, account, answer };
  }

  test('it waits only so long, and learns what the wallet confirmed if that instance freezes or dies', async () => {
    const [first] = casino.instances;
    const [slow, frozen] = [await refundInFlight(), await refundInFlight()];
    const second = await casino.addInstance();
    const read = (call) => casino.auditor.at(second).read(pathOf(call));
    const gaveUp = resolveAt(second, slow);

    // The second instance takes over from the frozen one and fails, so the call can be resolved.
    first.freeze();
    wallet.misbehave(frozen.account, 'credit', { fail: true });
    const resolving = resolveAt(second, frozen);
    await endLease(frozen, 0);
    expect((await resolving).body).toMatchObject({ status: 'resolved' });
    frozen.answer();
    first.thaw();
    await eventually(async () => (await read(frozen)).status === 'confirmed');
    expect((await read(frozen)).lastError).toContain('after it was resolved');
    await eventually(() => first.log.includes(`took transaction ${frozen.id} after it was resolved`));

    expect((await gaveUp).body).toMatchObject({
      code: 'wallet-unavailable',
      detail: expect.stringContaining('was not resolved'),
    });
    expect((await read(slow)).status).toBe('pending');

    // The wallet applies an attempt whose instance has died. The repeat by the second instance shows that.
    await first.kill();
    slow.answer();
    const refused = resolveAt(second, slow);
    await endLease(slow, 0);
    expect(verdictOf(await refused)).toBe('409 transaction-finished');
    expect([(await read(slow)).status, wallet.balanceOf(slow.account)]).toEqual(['confirmed', 100_000]);

    await eventually(async () => (await casino.sql('SELECT FROM journal')).length === 0);
    const { verifierKey } = await casino.auditor.read('/v1/audit/key');
    expect(await runCommand(['verify', '--database', '--key', verifierKey], casino.env)).toMatchObject({
      code: 0,
    });
  });
});
