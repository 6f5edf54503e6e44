// The reports of revenue and return, worked out from a list of settled bets in EUR.
const sum = (items, figureOf) => items.reduce((total, item) => total + figureOf(item), 0);

/** Returns the groups in the order of their keys. */
function groupsOf(items, keyOf) {
  const keys = [...new Set(items.map(keyOf))].sort();
  return keys.map((key) => items.filter((item) => keyOf(item) === key));
}

const chosen = (bets, { from = '0', to = '9', tableId, accountId }) =>
  bets.filter(
    (bet) =>
      bet.settledAt >= from &&
      bet.settledAt < to &&
      (!tableId || bet.tableId === tableId) &&
      (!accountId || bet.accountId === accountId),
  );

export function modelRevenue(bets, query) {
  const { timeZone = 'UTC', dayStartsAt = '00:00', groupBy = 'day,table' } = query;
  const clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const fieldsOf = ({ settledAt, tableId, brandId }) => {
    const [date, time] = clock.format(new Date(settledAt)).split(' ');
    const day = new Date(Date.parse(date) - (time < dayStartsAt ? 86_400_000 : 0)).toISOString().slice(0, 10);
    const ifGrouped = (name, value) => (groupBy.includes(name) ? value : null);
    return {
      day: ifGrouped('day', day),
      month: ifGrouped('month', day.slice(0, 7)),
      tableId: ifGrouped('table', tableId),
      brandId: ifGrouped('brand', brandId),
    };
  };
  return groupsOf(chosen(bets, query), (bet) => JSON.stringify(fieldsOf(bet))).map((group) => ({
    ...fieldsOf(group[0]),
    currency: 'EUR',
    bets: group.length,
    stakes: String(sum(group, ({ amount }) => amount)),
    payouts: String(sum(group, ({ outcome, payout }) => (outcome === 'refund' ? 0 : payout))),
    refunds: String(sum(group, ({ outcome, payout }) => (outcome === 'refund' ? payout : 0))),
    commission: String(sum(group, ({ commission }) => commission)),
    grossGamingRevenue: String(sum(group, ({ amount, payout }) => amount - payout)),
  }));
}

// The well-known chances of an eight-deck shoe.
const [BANKER, PLAYER, TIE] = [0.458597422632763, 0.446246609343597, 0.09515596802364];

/** It knows Banker, with a commission of 5% in the first rule version and 4.5% in the second, and Tie at 8 to 1. */
export function modelRtp(bets, query) {
  const decided = chosen(bets, query).filter(({ outcome }) => outcome !== 'refund');
  return groupsOf(decided, (bet) => `${bet.tableId} ${bet.rulesVersion} ${bet.type}`).map((group) => {
    const [{ tableId, rulesVersion, type }] = group;
    const [wins, loses, paysPerMille] =
      type === 'tie' ? [TIE, 1 - TIE, 8000] : [BANKER, PLAYER, rulesVersion === 1 ? 950 : 955];
    const gain = (wins * paysPerMille) / 1000 - loses;
    const deviation = Math.sqrt(wins * (paysPerMille / 1000) ** 2 + loses - gain ** 2);
    const stakes = groupsOf(group, ({ roundId }) => roundId).map((round) =>
      sum(round, ({ amount }) => amount),
    );
    const turnover = sum(stakes, Number);
    const roundingLoss = sum(group, ({ amount }) => (wins * ((amount * paysPerMille) % 1000)) / 1000);
    const expectedRtp = 1 + gain - roundingLoss / turnover;
    const margin = (2.5758293035489 * deviation * Math.hypot(...stakes)) / turnover;
    return {
      tableId,
      rulesVersion,
      type,
      rounds: stakes.length,
      bets: group.length,
      turnover: String(turnover),
      payouts: String(sum(group, ({ payout }) => payout)),
      expectedRtp: expect.closeTo(expectedRtp, 10),
      bandHigh: expect.closeTo(expectedRtp + margin, 10),
    };
  });
}
