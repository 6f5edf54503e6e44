import {
  type Card,
  checkCombination,
  type Coup,
  coupFromCards,
  type Rules,
  settleBet,
  totalStake,
  type Wager,
} from '#baccarat';
import { type Actor, type Command, type Decision, type Made, nameOf, type World } from './decision.js';
import type { LoggedBet, LoggedSettledBet } from './records.js';
import { entriesOf } from './ledger.js';
import { type BetTerms, checkStake } from './limits.js';
import { notFound, Refusal } from './refusals.js';
import type { BetRow, RoundRow } from './rows.js';
import { checkSeat, wrongMode } from './seats.js';
import type { State } from './state.js';
import type { Stake } from './wallet.js';

interface Part {
  roundId: string;
  accountId: string;
}

export const totalPayout = (bets: readonly LoggedSettledBet[]): number =>
  bets.reduce((sum, { payout }) => sum + payout, 0);

export const countOpenBets = (state: State, roundId: string): number =>
  state
    .bettorsOf(roundId)
    .reduce((count, accountId) => count + state.openBetsOf(roundId, accountId).length, 0);

/** Without a coup the bet is refunded. */
export function settle(rules: Rules, { id, type, amount }: LoggedBet, coup: Coup | null): LoggedSettledBet {
  if (!coup) return { id, type, amount, outcome: 'refund', payout: amount, commission: 0 };
  const { outcome, payout, commission } = settleBet(rules, { type, amount }, coup);
  return { id, type, amount, outcome, payout, commission };
}

export const withIds = (world: World, wagers: readonly Wager[]): LoggedBet[] =>
  wagers.map(({ type, amount }) => ({ id: world.newId('bet'), type, amount }));

/** Returns the `currency` of a record of bets. */
export function foreignCurrencyOf(state: State, tableId: string, accountId: string): string | undefined {
  const { currency } = state.get('account', accountId);
  return currency === state.get('game_table', tableId).currency ? undefined : currency;
}

/** The database's clock decides, however late the deal is, unless the round's beacon is out before then. */
export const takesBets = ({ now, beacons }: World, { status, closesAt, beacon }: RoundRow): boolean =>
  status === 'open' && (closesAt === null || now < closesAt) && !(beacon && (beacons?.isOut(beacon) ?? true));

function checkBettingOpen(world: World, round: RoundRow): Refusal | undefined {
  if (takesBets(world, round)) return undefined;
  return new Refusal('betting-closed', 'This round takes no more bets or cancels. Wait for the next.');
}

function checkSharedBets(state: State, world: World, terms: BetTerms & Part): Refusal | undefined {
  const { roundId, accountId, by } = terms;
  const round = state.find('round', roundId);
  const account = state.find('account', accountId);
  // Only a key may learn that another account's solo round exists.
  const isHidden = by === undefined && (round?.accountId ?? accountId) !== accountId;
  if (!round || isHidden) return notFound('round', roundId);
  if (!account) return notFound('account', accountId);

  const table = state.get('game_table', round.tableId);
  if (table.mode === 'solo') return wrongMode(table);
  return (
    checkBettingOpen(world, round) ??
    checkSeat(table, account, state.rulesOf(round)) ??
    checkStake(state, world, round, terms)
  );
}

export function betsPlaced(state: State, world: World, terms: BetTerms & Part): Made<'bets-placed'> {
  const refusal = checkSharedBets(state, world, terms);
  if (refusal) return refusal;
  const { roundId, accountId, by, sessionId, debitId = null } = terms;
  const { tableId } = state.get('round', roundId);
  const bets = withIds(world, terms.bets);
  const ledger = entriesOf(world, state.get('account', accountId), ['stake', -totalStake(bets)]);
  return {
    type: 'bets-placed',
    at: world.now,
    roundId,
    tableId,
    accountId,
    currency: foreignCurrencyOf(state, tableId, accountId),
    sessionId,
    by,
    bets,
    ledger,
    private: { debitId },
  };
}

export function betCancelled(
  state: State,
  world: World,
  { roundId, accountId, betId, by }: Part & { betId: string; by?: string },
): Made<'bet-cancelled'> {
  const round = state.get('round', roundId);
  const held = state.openBetsOf(roundId, accountId);
  const bet = held.find(({ id }) => id === betId);
  if (!bet)
    return new Refusal('bet-finished', 'This bet is settled or refunded already. Read it to see which.');
  const closed = checkBettingOpen(world, round);
  if (closed) return closed;
  const broken = checkCombination(
    state.rulesOf(round),
    held.filter((each) => each !== bet),
  );
  if (broken) return new Refusal(broken.code, `${broken.detail} Cancel the side bets first.`);

  const { type, amount, tableId } = bet;
  const settlementIds = [world.newId('unlogged')];
  const ledger = entriesOf(world, state.get('account', accountId), ['refund', amount]);
  const bets = [{ id: betId, type, amount }];
  return {
    type: 'bet-cancelled',
    at: world.now,
    roundId,
    tableId,
    accountId,
    currency: foreignCurrencyOf(state, tableId, accountId),
    by,
    bets,
    ledger,
    private: { settlementIds },
  };
}

export function betsSettled(state: State, world: World, { roundId, accountId }: Part): Made<'bets-settled'> {
  const round = state.get('round', roundId);
  const held = state.openBetsOf(roundId, accountId);
  if (round.status === 'open') return new Refusal('round-open', `Round ${roundId} is still open.`);
  if (held.length === 0)
    return new Refusal('bet-finished', `Account ${accountId} has no open bet in this round.`);

  const rules = state.rulesOf(round);
  const coup = round.status === 'settled' ? coupFromCards(round.cards.split(' ') as Card[]) : null;
  const bets = held.map((bet) => settle(rules, bet, coup));
  const settlementIds = bets.map(() => world.newId('unlogged'));
  const ledger = entriesOf(world, state.get('account', accountId), [
    coup ? 'payout' : 'refund',
    totalPayout(bets),
  ]);
  const { tableId } = round;
  return {
    type: 'bets-settled',
    at: world.now,
    roundId,
    tableId,
    accountId,
    currency: foreignCurrencyOf(state, tableId, accountId),
    bets,
    ledger,
    private: { settlementIds },
  };
}

export function* settleBettors(state: State, world: World, roundId: string): Decision {
  for (const accountId of state.bettorsOf(roundId)) {
    if (state.openBetsOf(roundId, accountId).length > 0)
      yield betsSettled(state, world, { roundId, accountId });
  }
}

/** Returns the `by` of a record of bets. */
export const onBehalf = (actor: Actor): string | undefined => nameOf(actor) ?? undefined;

export const sessionOf = (actor: Actor): string | undefined =>
  actor.role === 'bettor' ? actor.sessionId : undefined;

export const placeBets = (roundId: string, accountId: string, bets: readonly Wager[]): Stake => ({
  needs: { of: 'bets', accountId, roundId },
  bets,
  check: (state, world, actor) =>
    checkSharedBets(state, world, {
      roundId,
      accountId,
      bets,
      by: onBehalf(actor),
      sessionId: sessionOf(actor),
    }) ?? {
      tableId: state.get('round', roundId).tableId,
      roundId,
    },
  place: (state, world, actor, debit) => [
    betsPlaced(state, world, {
      roundId,
      accountId,
      bets,
      by: onBehalf(actor),
      sessionId: sessionOf(actor),
      debitId: debit?.id,
    }),
  ],
});

export const cancelBet = ({
  id: betId,
  roundId,
  accountId,
}: Pick<BetRow, 'id' | 'roundId' | 'accountId'>): Command => ({
  needs: { of: 'bets', accountId, roundId },
  decide: (state, world, actor) => [
    betCancelled(state, world, { roundId, accountId, betId, by: onBehalf(actor) }),
  ],
});
