import pg from 'pg';
import { runCommand } from '../harness/instance.js';
import { eventually } from '../harness/processes.js';
import { expectBooksToBalance } from '../support/books.js';
import { verdictOf } from '../support/caller.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { STARTING_BALANCE, useCasinoWithWallet } from '../support/wallet.js';
import { seeded, unreliable, Workload } from './workload.js';

const SEED = process.env.TEST_SEED ?? 'wallet';
const TIMEOUT_MS = 2000;
const NEVER_MS = 3_600_000;

const OPERATOR_WALLET = { wallet: 'operator' };
const onPlayer = { bets: [bet('player', 100)] };
const idsOf = (items) => items.map(({ id }) => id).sort();

/** Computes a bet's return by the printed rules of the game, not by the service's settlement. */
function returnOf({ type, amount, status }, round) {
  if (status === 'refunded') return amount;
  const { winner } = round.result;
  if (type !== winner) return winner === 'tie' ? amount : 0;
  return amount + { player: amount, banker: Math.floor((amount * 95) / 100), tie: 8 * amount }[type];
}

describeOnPostgres('two instances and an unreliable wallet', () => {
  const { casino, wallet } = useCasinoWithWallet({ instances: 2, timeoutMs: TIMEOUT_MS });
  const { auditor } = casino;
  const running = () => casino.instances.filter(({ child }) => !child.killed);

  /** Returns the account's bets. */
  async function expectWalletToAgree(account) {
    await wallet.quiet(account);
    const rounds = await auditor.list(`/v1/rounds?accountId=${account.id}`);
    const gains = rounds.flatMap((round) => round.bets.map((each) => returnOf(each, round) - each.amount));
    expect(wallet.balanceOf(account)).toBe(gains.reduce((sum, gain) => sum + gain, STARTING_BALANCE));

    const applied = wallet.appliedTo(account);
    const closings = applied.filter(({ roundClosed }) => roundClosed);
    expect(closings.map(({ roundId }) => roundId).sort()).toEqual(idsOf(rounds));
    for (const closing of closings) {
      expect(applied.findLast(({ roundId }) => roundId === closing.roundId)).toBe(closing);
    }
    const debitIds = wallet.callsOf(account, 'debit').map(({ transactionId }) => transactionId);
    expect(new Set(debitIds).size).toBe(debitIds.length);
    await expectBooksToBalance(casino, [account]);
    return rounds.flatMap(({ bets }) => bets);
  }

  test('an instance is killed between each two steps of a bet', async () => {
    const [survivor, spare] = running();
    await spare.stop();
    // Its calls must still be waiting when it dies, however slow the machine is.
    const victim = await casino.addInstance({ BACCARAT_WALLET_TIMEOUT_MS: '8000' });
    const solos = await Promise.all(Array.from({ length: 6 }, () => casino.solo({}, OPERATOR_WALLET)));
    const [unsent, overtaken, debited, placing, settled, credited] = solos.map(({ account }) => account);
    const locker = new pg.Client({ connectionString: casino.databaseUrl });
    await locker.connect();

    wallet.misbehave(unsent, 'debit', { delayBeforeMs: NEVER_MS });
    const deliverOvertaken = wallet.hold(overtaken, 'debit');
    wallet.misbehave(debited, 'debit', { delayAfterMs: NEVER_MS });
    // The wallet's answer arrives, and the bets then wait for the account's lock.
    wallet.faults.set(placing.id, async () => {
      await locker.query(`BEGIN; SELECT FROM account WHERE id = '${placing.id}' FOR UPDATE`);
    });
    wallet.misbehave(settled, 'credit', { delayBeforeMs: NEVER_MS });
    wallet.misbehave(credited, 'credit', { delayAfterMs: NEVER_MS });

    // Frozen, so that it is the victim that takes up the credits.
    survivor.freeze();
    const requests = Promise.allSettled(
      solos.map(({ account, path }) => account.at(victim).post(path, onPlayer, 'key')),
    );
    await eventually(async () => {
      const progress = [
        wallet.appliedTo(placing),
        wallet.callsOf(unsent, 'debit'),
        wallet.callsOf(overtaken, 'debit'),
        wallet.appliedTo(debited),
        wallet.callsOf(settled, 'credit'),
        wallet.appliedTo(credited).slice(1),
      ];
      return progress.every(({ length }) => length > 0);
    });
    await victim.kill();
    await Promise.all([requests, locker.end()]);
    wallet.faults.clear();
    survivor.thaw();

    await wallet.quiet(overtaken);
    deliverOvertaken();
    for (const { account, path } of solos) {
      const wasPlaced = [settled, credited].includes(account);
      expect(await expectWalletToAgree(account)).toHaveLength(wasPlaced ? 1 : 0);
      const repeat = await account.post(path, onPlayer, 'key');
      expect([verdictOf(repeat), 'idempotent-replayed' in repeat.headers]).toEqual(['201', wasPlaced]);
      expect(await expectWalletToAgree(account)).toHaveLength(1);
    }
  });

  test('seeded play, with cancels, voids and a crash, leaves every balance right', async () => {
    while (running().length < 2) await casino.addInstance();
    const accounts = await Promise.all(Array.from({ length: 8 }, () => casino.account(OPERATOR_WALLET)));
    const internal = await casino.account();
    const [soloTable, dealerTable] = [await casino.table('solo'), await casino.table('dealer')];
    accounts.forEach(({ id }, place) =>
      wallet.faults.set(id, unreliable(seeded(`${SEED} wallet ${place}`), TIMEOUT_MS)),
    );

    const workload = new Workload(casino);
    async function crash() {
      await eventually(() => workload.accepted.length > 80);
      await running()[0].kill();
      await casino.addInstance();
    }
    await Promise.all([
      ...accounts.map((account, place) =>
        workload.playSolo(seeded(`${SEED} solo ${place}`), account, soloTable, 20),
      ),
      workload.playShared(seeded(`${SEED} shared`), [...accounts, internal], dealerTable, 12),
      crash(),
    ]);
    wallet.faults.clear();

    for (const account of accounts) {
      const accepted = workload.accepted.filter(({ accountId }) => accountId === account.id);
      expect(idsOf(await expectWalletToAgree(account))).toEqual(idsOf(accepted));
    }
    await expectBooksToBalance(casino, [internal]);

    const endings = (await auditor.list('/v1/settlements')).map(({ refundCause }) => refundCause);
    expect(new Set(endings)).toEqual(new Set([null, 'cancel', 'void']));
    const debits = await auditor.list('/v1/wallet-transactions?kind=debit');
    expect(new Set(debits.map(({ status }) => status))).toEqual(
      new Set(['confirmed', 'refused', 'rolled-back']),
    );
  }, 240_000);

  test('every call was rightly signed, and the books reconcile', async () => {
    expect(wallet.rejected).toBe(0);
    expect((await auditor.read('/v1/reports/reconciliation')).data).toMatchObject([
      { difference: '0', walletDifference: '0', owedToWallet: '0', walletOpenStakes: '0' },
    ]);
  });

  test('the audit log proves all of it', async () => {
    await eventually(async () => (await casino.sql('SELECT FROM journal LIMIT 1')).length === 0);
    const { verifierKey } = await auditor.read('/v1/audit/key');
    const args = ['verify', '--database', '--key', verifierKey];
    expect(await runCommand(args, { DATABASE_URL: casino.databaseUrl })).toMatchObject({ code: 0 });
  });
});
