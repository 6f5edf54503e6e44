// Opening, dealing and voiding the rounds of dealer tables and timed tables.
import { cardsInDealOrder } from '#baccarat';
import { clientSeedOf, dueAtMs } from '#beacon';
import { dealRound as dealCards } from '#fair-shoe';
import { chooseBeacon, beaconOf, checkVoidAwaitingBeacon, isAwaitingBeacon } from './beacons.js';
import {
  type Command,
  type Decision,
  type FactOrRefusal,
  keyNameOfActor,
  type DecisionContext,
} from './decision.js';
import type { VoidCause } from './enumerations.js';
import { abandonShoe, endShoeIfDone } from './finish-shoe.js';
import { countOpenBets } from './open-bets.js';
import type { AuthorAndReason } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import { finishedRoundRows, newRoundRow, type RoundColumns } from './rounds.js';
import type { RoundRow, TableRow } from './rows.js';
import { settleBettors } from './settlements.js';
import { checkNextRound, isFromEarlierRun } from './shoes.js';
import { shoeStarted } from './start-shoe.js';
import type { RowMappers, State } from './state.js';
import { checkTableOpen, wrongTableMode } from './table-access.js';
import { isStepDue, stepNotDue, wasClockSetBack } from './table-clock.js';
import { secondsAfter } from './time.js';

type RoundRef = Pick<RoundRow, 'id' | 'tableId'>;

/** How a round ends. It is dealt if `voidCause` is null. */
type RoundEnding = AuthorAndReason & { voidCause: VoidCause | null };

/** A dealer table is run by a key, and a timed one by the service. */
function checkDealer(table: TableRow, by: string | null): Refusal | undefined {
  return table.mode === (by === null ? 'timed' : 'dealer') ? undefined : wrongTableMode(table);
}

export function roundOpened(
  state: State,
  context: DecisionContext,
  { tableId, by }: { tableId: string; by: string | null },
): FactOrRefusal<'round-opened'> {
  const table = state.get('game_table', tableId);
  const shoe = state.activeShoeOf({ tableId, accountId: null });
  if (!shoe) return notFound('live shoe at table', tableId);
  const refusal = checkDealer(table, by) ?? checkTableOpen(table) ?? checkNextRound(state, context, shoe);
  if (refusal) return refusal;
  const isTimed = table.mode === 'timed';
  if (isTimed && !isStepDue(context, table) && !wasClockSetBack(state, context, table))
    return stepNotDue(table);

  const closesAt = isTimed ? secondsAfter(context.now, state.rulesOf(table).bettingSeconds) : null;
  const beacon = closesAt && state.rulesOf(table).beacon ? chooseBeacon(context, closesAt) : undefined;
  if (beacon instanceof Refusal) return beacon;
  const position = { tableId, shoeId: shoe.id, number: shoe.rounds + 1, rulesVersion: table.rulesVersion };
  return {
    type: 'round-opened',
    at: context.now,
    roundId: context.newId('round'),
    ...position,
    closesAt,
    by,
    beacon,
  };
}

function checkRoundEnding(
  state: State,
  context: DecisionContext,
  round: RoundRow,
  { voidCause, by, reason }: RoundEnding,
): Refusal | undefined {
  const table = state.get('game_table', round.tableId);
  const wrongDealer = voidCause === null ? checkDealer(table, by) : undefined;
  if (wrongDealer) return wrongDealer;
  if (round.status !== 'open') {
    return new Refusal(
      'round-finished',
      `This round is ${round.status} already. Read it to see how it ended.`,
    );
  }
  if (voidCause === null && round.beacon)
    return beaconOf(context, round)?.signature ? undefined : stepNotDue(table);
  if (voidCause === null)
    return table.mode === 'timed' && !isStepDue(context, table) ? stepNotDue(table) : undefined;
  if (voidCause === 'abandoned' || reason === null || (voidCause === 'operator') !== (by !== null))
    return invalid('voidCause', `${voidCause} needs a reason, and a key only if it is the operator's`);
  if (isAwaitingBeacon(context, round))
    return checkVoidAwaitingBeacon(
      context,
      round,
      state.rulesOf(round).voidAfterSeconds,
      voidCause === 'operator',
    );
  if (voidCause !== 'timeout') return undefined;
  const isTimedOut =
    table.mode === 'dealer' ? isStepDue(context, table) : wasClockSetBack(state, context, table);
  return isTimedOut ? undefined : stepNotDue(table);
}

/** A void round takes no cards, and reveals its key, so that anyone can see what would have come. */
export function roundFinished(
  state: State,
  context: DecisionContext,
  ending: RoundEnding & { roundId: string },
): FactOrRefusal<'round-finished'> {
  const { roundId, voidCause, by, reason } = ending;
  const round = state.get('round', roundId);
  const refusal = checkRoundEnding(state, context, round, ending);
  if (refusal) return refusal;

  const { tableId, shoeId, number, rulesVersion } = round;
  const shoe = state.get('shoe', shoeId);
  const key = context.seeds.keyOf(shoe, number);
  const beacon = beaconOf(context, round);
  // Bettors cannot give a client seed here. If they could, someone who knew the key could bet last and choose the
  // result.
  const clientSeed = beacon?.signature ? clientSeedOf(context.hashes, beacon.signature) : '';
  const dealt = voidCause ? null : dealCards(context.hashes, shoe, shoe, key, clientSeed);
  return {
    type: 'round-finished',
    at: context.now,
    ...{ roundId, tableId, shoeId, number, rulesVersion, key, voidCause, by, reason },
    cards: dealt && cardsInDealOrder(dealt.coup),
    winner: dealt && dealt.coup.winner,
    betCount: countOpenBets(state, roundId),
    beacon,
    private: { clientSeed, shoe: dealt?.state ?? { cardsLeft: shoe.cardsLeft, unseen: shoe.unseen } },
  };
}

export function* beginRound(
  state: State,
  context: DecisionContext,
  tableId: string,
  by: string | null,
): Decision {
  const seat = { tableId, accountId: null };
  const shoe = state.activeShoeOf(seat);
  const isBetweenRounds = state.get('game_table', tableId).currentRoundId === null;
  if (shoe && isBetweenRounds && context.seeds.isDamaged(shoe))
    yield* abandonShoe(state, context, shoe.id, by);
  else if (shoe && isBetweenRounds && isFromEarlierRun(context, shoe))
    yield* endShoeIfDone(state, context, shoe.id);
  if (!state.activeShoeOf(seat)) yield shoeStarted(state, context, seat);
  yield roundOpened(state, context, { tableId, by });
}

export function* endRound(
  state: State,
  context: DecisionContext,
  round: RoundRow,
  ending: RoundEnding,
): Decision {
  const refusal = checkRoundEnding(state, context, round, ending);
  if (refusal) return yield refusal;
  if (context.seeds.isDamaged(state.get('shoe', round.shoeId))) {
    // Without this refusal, a house that disliked the beacon could damage the seed to cancel the round at once.
    if (round.beacon && ending.voidCause === null) {
      const detail = `The seed of shoe ${round.shoeId} is damaged. Mend it, or void its beacon round once that is allowed.`;
      return yield new Refusal('unavailable', detail);
    }
    return yield* abandonShoe(state, context, round.shoeId, ending.by);
  }
  // If a recovery or failover marked the shoe, this round's key may have been seen. The round is then voided, even
  // if the shoe's damaged seed has been repaired since.
  const { retirement } = state.get('shoe', round.shoeId);
  const forcedVoid: RoundEnding | undefined =
    retirement && retirement.cause !== 'rotation' && !retirement.isLossless && !round.beacon
      ? { voidCause: retirement.cause, by: null, reason: retirement.reason }
      : undefined;
  yield roundFinished(state, context, { roundId: round.id, ...(forcedVoid ?? ending) });
  yield* settleBettors(state, context, round.id);
  yield* endShoeIfDone(state, context, round.shoeId);
}

export const openRound = (tableId: string): Command => ({
  needs: { of: 'table', tableId },
  decide(state, context, actor) {
    const table = state.find('game_table', tableId);
    const refusal = table ? checkDealer(table, keyNameOfActor(actor)) : notFound('table', tableId);
    return refusal ? [refusal] : beginRound(state, context, tableId, keyNameOfActor(actor));
  },
});

const finishRound = ({ id, tableId }: RoundRef, ending: Omit<RoundEnding, 'by'>): Command => ({
  needs: { of: 'deal', tableId, roundId: id },
  decide: (state, context, actor) =>
    endRound(state, context, state.get('round', id), { ...ending, by: keyNameOfActor(actor) }),
});

export const dealRound = (round: RoundRef): Command => finishRound(round, { voidCause: null, reason: null });

export const voidRound = (round: RoundRef, reason: string): Command =>
  finishRound(round, { voidCause: 'operator', reason });

export const SHARED_ROUND_ROWS: RowMappers<'round-opened' | 'round-finished'> = {
  'round-opened'(fact, state) {
    const { roundId, tableId, shoeId, number, closesAt, at } = fact;
    const rules = state.rulesOf(fact);
    const totals = { bets: 0, currencies: {} };
    const beacon = fact.beacon
      ? { chain: fact.beacon.chain.hash, round: fact.beacon.round, signature: null }
      : null;
    const dealsAt = fact.beacon
      ? new Date(dueAtMs(fact.beacon.chain, fact.beacon.round)).toISOString()
      : closesAt;
    return [
      ['round', newRoundRow(fact, state, { closesAt, totals, beacon })],
      state.changed('shoe', shoeId, { rounds: number, lastPlayedAt: at }),
      state.changed('game_table', tableId, {
        currentRoundId: roundId,
        dueAt: dealsAt ?? secondsAfter(at, rules.voidAfterSeconds),
      }),
    ];
  },
  'round-finished'(fact, state) {
    const {
      roundId,
      shoeId,
      key,
      cards,
      winner,
      voidCause,
      by: voidBy,
      reason: voidReason,
      beacon = null,
      at,
    } = fact;
    const { shoe, clientSeed } = fact.private;
    const ending: RoundColumns = cards
      ? { status: 'settled', cards: cards.join(' '), winner }
      : { status: 'void', voidCause, voidBy, voidReason };
    return [
      state.changed('shoe', shoeId, shoe),
      ...finishedRoundRows(state, at, roundId, { key, clientSeed, beacon, ...ending }, shoeId),
    ];
  },
};
