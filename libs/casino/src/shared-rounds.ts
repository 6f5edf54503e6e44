// Opening, dealing and voiding the rounds of dealer tables and timed tables.
import { cardsInDealOrder } from '#baccarat';
import { clientSeedOf, dueAtMs } from '#beacon';
import { dealRound as dealCards } from '#fair-shoe';
import { beaconFor, beaconOf, checkVoidOfFixed, isFixed } from './beacons.js';
import { type Command, type Decision, type Made, nameOf, type World } from './decision.js';
import type { VoidCause } from './enumerations.js';
import { abandonShoe, endShoeIfDone } from './finish-shoe.js';
import { countOpenBets } from './open-bets.js';
import type { Authored } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import { finishedRound, newRound, type RoundColumns } from './rounds.js';
import type { RoundRow, TableRow } from './rows.js';
import { settleBettors } from './settlements.js';
import { checkNextRound } from './shoes.js';
import { shoeStarted } from './start-shoe.js';
import type { RowsOf, State } from './state.js';
import { checkOpen, wrongMode } from './table-access.js';
import { isDue, tooSoon, wasClockSetBack } from './table-clock.js';
import { secondsAfter } from './time.js';

type RoundPlace = Pick<RoundRow, 'id' | 'tableId'>;

/** Without a cause the round is dealt. */
type Ending = Authored & { voidCause: VoidCause | null };

/** A dealer table is run by a key, and a timed one by the service. */
function checkDealer(table: TableRow, by: string | null): Refusal | undefined {
  return table.mode === (by === null ? 'timed' : 'dealer') ? undefined : wrongMode(table);
}

export function roundOpened(
  state: State,
  world: World,
  { tableId, by }: { tableId: string; by: string | null },
): Made<'round-opened'> {
  const table = state.get('game_table', tableId);
  const shoe = state.activeShoeOf({ tableId, accountId: null });
  if (!shoe) return notFound('live shoe at table', tableId);
  const refusal = checkDealer(table, by) ?? checkOpen(table) ?? checkNextRound(state, shoe);
  if (refusal) return refusal;
  const isTimed = table.mode === 'timed';
  if (isTimed && !isDue(world, table) && !wasClockSetBack(state, world, table)) return tooSoon(table);

  const closesAt = isTimed ? secondsAfter(world.now, state.rulesOf(table).bettingSeconds) : null;
  const beacon = closesAt && state.rulesOf(table).beacon ? beaconFor(world, closesAt) : undefined;
  if (beacon instanceof Refusal) return beacon;
  const place = { tableId, shoeId: shoe.id, number: shoe.rounds + 1, rulesVersion: table.rulesVersion };
  return {
    type: 'round-opened',
    at: world.now,
    roundId: world.newId('round'),
    ...place,
    closesAt,
    by,
    beacon,
  };
}

function checkEnding(
  state: State,
  world: World,
  round: RoundRow,
  { voidCause, by, reason }: Ending,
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
    return beaconOf(world, round)?.signature ? undefined : tooSoon(table);
  if (voidCause === null) return table.mode === 'timed' && !isDue(world, table) ? tooSoon(table) : undefined;
  if (voidCause === 'abandoned' || reason === null || (voidCause === 'operator') !== (by !== null))
    return invalid('voidCause', `${voidCause} needs a reason, and a key only if it is the operator's`);
  if (isFixed(world, round))
    return checkVoidOfFixed(world, round, state.rulesOf(round).voidAfterSeconds, voidCause === 'operator');
  if (voidCause !== 'timeout') return undefined;
  const isTimedOut = table.mode === 'dealer' ? isDue(world, table) : wasClockSetBack(state, world, table);
  return isTimedOut ? undefined : tooSoon(table);
}

/** A void round takes no cards, and reveals its key, so that anyone can see what would have come. */
export function roundFinished(
  state: State,
  world: World,
  ending: Ending & { roundId: string },
): Made<'round-finished'> {
  const { roundId, voidCause, by, reason } = ending;
  const round = state.get('round', roundId);
  const refusal = checkEnding(state, world, round, ending);
  if (refusal) return refusal;

  const { tableId, shoeId, number, rulesVersion } = round;
  const shoe = state.get('shoe', shoeId);
  const key = world.seeds.keyOf(shoe, number);
  const beacon = beaconOf(world, round);
  // Were bettors to give a seed, whoever knew the key could bet last and pick the result.
  const clientSeed = beacon?.signature ? clientSeedOf(world.hashes, beacon.signature) : '';
  const dealt = voidCause ? null : dealCards(world.hashes, shoe, shoe, key, clientSeed);
  return {
    type: 'round-finished',
    at: world.now,
    ...{ roundId, tableId, shoeId, number, rulesVersion, key, voidCause, by, reason },
    cards: dealt && cardsInDealOrder(dealt.coup),
    winner: dealt && dealt.coup.winner,
    betCount: countOpenBets(state, roundId),
    beacon,
    private: { clientSeed, shoe: dealt?.state ?? { cardsLeft: shoe.cardsLeft, unseen: shoe.unseen } },
  };
}

export function* beginRound(state: State, world: World, tableId: string, by: string | null): Decision {
  const seat = { tableId, accountId: null };
  const shoe = state.activeShoeOf(seat);
  const isBetweenRounds = state.get('game_table', tableId).currentRoundId === null;
  if (shoe && isBetweenRounds && world.seeds.isDamaged(shoe)) yield* abandonShoe(state, world, shoe.id, by);
  if (!state.activeShoeOf(seat)) yield shoeStarted(state, world, seat);
  yield roundOpened(state, world, { tableId, by });
}

export function* endRound(state: State, world: World, round: RoundRow, ending: Ending): Decision {
  const refusal = checkEnding(state, world, round, ending);
  if (refusal) return yield refusal;
  if (world.seeds.isDamaged(state.get('shoe', round.shoeId))) {
    // Otherwise a house that disliked the beacon could damage the seed, and be rid of the round at once.
    if (round.beacon && ending.voidCause === null) {
      const detail = `The seed of shoe ${round.shoeId} is damaged. Mend it, or void its beacon round once that is allowed.`;
      return yield new Refusal('unavailable', detail);
    }
    return yield* abandonShoe(state, world, round.shoeId, ending.by);
  }
  // A shoe that a recovery had to set aside may have been mended since, but this round's key may have been seen.
  const { retirement } = state.get('shoe', round.shoeId);
  const exposed: Ending | undefined =
    retirement && retirement.cause !== 'rotation' && !round.beacon
      ? { voidCause: retirement.cause, by: null, reason: retirement.reason }
      : undefined;
  yield roundFinished(state, world, { roundId: round.id, ...(exposed ?? ending) });
  yield* settleBettors(state, world, round.id);
  yield* endShoeIfDone(state, world, round.shoeId);
}

export const openRound = (tableId: string): Command => ({
  needs: { of: 'table', tableId },
  decide(state, world, actor) {
    const table = state.find('game_table', tableId);
    const refusal = table ? checkDealer(table, nameOf(actor)) : notFound('table', tableId);
    return refusal ? [refusal] : beginRound(state, world, tableId, nameOf(actor));
  },
});

const finishRound = ({ id, tableId }: RoundPlace, ending: Omit<Ending, 'by'>): Command => ({
  needs: { of: 'deal', tableId, roundId: id },
  decide: (state, world, actor) =>
    endRound(state, world, state.get('round', id), { ...ending, by: nameOf(actor) }),
});

export const dealRound = (round: RoundPlace): Command =>
  finishRound(round, { voidCause: null, reason: null });

export const voidRound = (round: RoundPlace, reason: string): Command =>
  finishRound(round, { voidCause: 'operator', reason });

export const SHARED_ROUND_ROWS: RowsOf<'round-opened' | 'round-finished'> = {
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
      ['round', newRound(fact, state, { closesAt, totals, beacon })],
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
      ...finishedRound(state, at, roundId, { key, clientSeed, beacon, ...ending }, shoeId),
    ];
  },
};
