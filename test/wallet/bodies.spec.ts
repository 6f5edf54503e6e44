import { eventually } from '../harness/processes.js';
import { bet, describeOnPostgres } from '../support/casino.js';
import { useCasinoWithWallet } from '../support/wallet.js';
import { checkWalletBodies } from '../torture/model/check-wallet-bodies.js';
import { readRows } from '../torture/model/rows.js';
import { Findings } from '../torture/support/findings.js';

const { casino, wallet } = useCasinoWithWallet();
const { operator } = casino;

const PLAYER_PAYS = { player: 2, tie: 1, banker: 0 };
const paid = ({ id, debitId, type, amount }, payout) => ({ id, debitId, type, amount, payout });

async function creditsOf(account) {
  await wallet.quiet(account);
  return wallet
    .appliedTo(account)
    .filter(({ type }) => type === 'credit')
    .map(({ reason, amount, bets }) => ({ reason, amount, bets }));
}

test.each([
  ['settled', 'deal', undefined],
  ['void', 'void', { reason: 'Misdeal' }],
])(
  'each bet of a %s round is in one credit, and every attempt has the same body',
  async (reason, action, body) => {
    const { path } = await casino.dealerRound();
    const [account, leaver] = [
      await casino.account({ wallet: 'operator' }),
      await casino.account({ wallet: 'operator' }),
    ];
    const place = async (caller, ...bets) => (await caller.do(`${path}/bets`, { bets })).bets;
    const [kept, first, twin] = await place(account, bet('player', 100), bet('tie', 200), bet('tie', 200));
    const [later] = await place(account, bet('player', 300));
    const [only] = await place(leaver, bet('player', 100));
    expect(wallet.callsOf(account, 'debit').map(({ bets }) => bets)).toEqual([
      [bet('player', 100), bet('tie', 200), bet('tie', 200)],
      [bet('player', 300)],
    ]);

    // The first refund is attempted before and after its twin is cancelled and the round ends.
    wallet.misbehave(account, 'credit', { fail: true });
    await account.do(`/v1/bets/${first.id}/cancel`);
    await eventually(() => wallet.callsOf(account, 'credit').length > 0);
    await account.do(`/v1/bets/${twin.id}/cancel`);
    await leaver.do(`/v1/bets/${only.id}/cancel`);
    const { result } = await operator.do(`${path}/${action}`, body);
    wallet.behave(account);

    const factor = result ? PLAYER_PAYS[result.winner] : 1;
    const credits = await creditsOf(account);
    expect(credits.pop()).toEqual({
      reason,
      amount: 400 * factor,
      bets: [paid(kept, 100 * factor), paid(later, 300 * factor)],
    });
    expect(credits.sort((one, other) => one.bets[0].id.localeCompare(other.bets[0].id))).toEqual(
      [first, twin].map((each) => ({ reason: 'cancel', amount: 200, bets: [paid(each, 200)] })),
    );
    const attempts = wallet.callsOf(account, 'credit').map((call) => JSON.stringify(call));
    expect([attempts.length > 3, new Set(attempts).size]).toEqual([true, 3]);
    expect(await creditsOf(leaver)).toEqual([
      { reason: 'cancel', amount: 100, bets: [paid(only, 100)] },
      { reason, amount: 0, bets: [] },
    ]);
  },
);

test("a rollback names its debit's table", async () => {
  const { account, table, path } = await casino.solo({}, { wallet: 'operator' });
  wallet.misbehave(account, 'debit', { loseAnswer: true });
  await account.post(path, { bets: [bet('player', 100)] });
  await wallet.quiet(account);
  expect(wallet.callsOf(account, 'rollback')).toMatchObject([{ tableId: table.id }]);
});

test("a refusal for the wallet's own reason is final, and reaches the bettor with its message", async () => {
  const { account, path } = await casino.solo({}, { wallet: 'operator' });
  wallet.misbehave(account, 'debit', { refuse: 'refused' });
  expect(await account.post(path, { bets: [bet('player', 100)] })).toMatchObject({
    status: 422,
    body: { code: 'wallet-refused', walletMessage: 'The casino cannot take this stake now.' },
  });
  await wallet.quiet(account);
  expect(await operator.list(`/v1/wallet-transactions?accountId=${account.id}`)).toMatchObject([
    { kind: 'debit', status: 'refused' },
  ]);
});

describeOnPostgres("the torture run's model", () => {
  test('accepts the calls above, and finds each kind of wrong body', async () => {
    const rows = await readRows(casino.databaseUrl);
    const judge = (calls) => {
      const findings = new Findings();
      checkWalletBodies(
        rows,
        calls.map((call) => ({ brandId: null, status: 200, call })),
        findings,
      );
      return findings.toString();
    };
    const changing = (type, fields) =>
      wallet.calls.map((call) => (call.type === type ? { ...call, ...fields } : call));
    expect(judge(wallet.calls)).toBe('');
    expect(judge([...wallet.calls, ...changing('credit', { amount: 1 })])).toContain('has another body');
    expect(judge(changing('debit', { bets: [] }))).toContain('A debit lists the wrong bets');
    expect(judge(changing('credit', { reason: 'settled' }))).toContain('the wrong reason');
    expect(judge(changing('credit', { bets: [] }))).toMatch(/do not add up.*not in one credit/s);
    expect(judge(changing('rollback', { tableId: 'another' }))).toContain("its debit's table");
  });
});
