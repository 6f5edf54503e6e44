const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

/** Each balance equals its ledger, each ledger its bets, and each finished bet has one settlement. */
export async function expectBooksToBalance({ auditor }, accounts) {
  for (const { id } of accounts) {
    const account = await auditor.read(`/v1/accounts/${id}`);
    const ledger = await auditor.list(`/v1/accounts/${id}/ledger?order=asc`);
    const bets = await auditor.list(`/v1/bets?accountId=${id}`);
    const settlements = await auditor.list(`/v1/settlements?accountId=${id}`);
    const moved = (...kinds) => sum(ledger, ({ kind, amount }) => (kinds.includes(kind) ? amount : 0));

    let balance = 0;
    for (const [place, entry] of ledger.entries()) {
      balance += entry.amount;
      const balanceAfter = account.wallet === 'internal' ? balance : null;
      expect(entry).toMatchObject({ sequence: place + 1, balanceAfter });
    }
    if (account.wallet === 'internal') expect(account.balance).toBe(balance);

    const finished = bets.filter(({ status }) => status !== 'open');
    expect(settlements.map(({ betId }) => betId).sort()).toEqual(finished.map((each) => each.id).sort());
    expect(moved('stake') + sum(bets, ({ amount }) => amount)).toBe(0);
    expect(moved('payout', 'refund')).toBe(sum(settlements, ({ payout }) => payout));
    expect(account.openStakes).toBe(sum(bets, ({ status, amount }) => (status === 'open' ? amount : 0)));
  }
}
