// The rounds of shared tables.
import { type Rules, cardsInDealOrder } from '#baccarat';
import { clientSeedOf } from '#beacon';
import { dealRound as dealCards } from '#fair-shoe';
import { beaconFor, beaconOf, checkVoidOfFixed, isFixed } from './beacons.js';
import { countOpenBets, settleBettors } from './bets.js';
import { type Command, type Decision, type Made, nameOf, type World } from './decision.js';
import type { Authored, VoidCause } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { Retirement, RoundRow, TableRow } from './rows.js';
import { checkOpen, wrongMode } from './seats.js';
import {
  abandonShoe,
  checkNextRound,
  endShoe,
  endShoeIfDone,
  needsOfShoe,
  type ShoePlace,
  shoeStarted,
} from './shoes.js';
import type { State } from './state.js';
import { secondsAfter } from './time.js';

/** By how much a timed table's next step must be too far ahead before the clock is taken to have been set back. */
const CLOCK_SLACK_SECONDS = 2;

type RoundPlace = Pick<RoundRow, 'id' | 'tableId'>;

/** Without a cause the round is dealt. */
type Ending = Authored & { voidCause: VoidCause | null };

const isDue = ({ now }: World, { dueAt }: TableRow): boolean => dueAt !== null && dueAt <= now;

const openRoundOf = (state: State, { currentRoundId }: TableRow): RoundRow | undefined =>
  currentRoundId === null ? undefined : state.get('round', currentRoundId);

/** Whether a timed table's next step lies further ahead than its rules could have put it. `open` is its open round. */
export function isTooFarAhead(
  dueAt: string,
  now: string,
  rules: Rules,
  open?: Pick<RoundRow, 'beacon'> | null,
): boolean {
  // A beacon comes in its own time, whatever the clock says.
  if (open?.beacon) return false;
  return dueAt > secondsAfter(now, (open ? rules.bettingSeconds : rules.pauseSeconds) + CLOCK_SLACK_SECONDS);
}

function wasClockSetBack(state: State, { now }: World, table: TableRow): boolean {
  if (table.mode !== 'timed' || table.dueAt === null) return false;
  const open = openRoundOf(state, table);
  return isTooFarAhead(table.dueAt, now, state.rulesOf(open ?? table), open);
}

const tooSoon = ({ id, dueAt }: TableRow): Refusal =>
  new Refusal('round-too-soon', `Table ${id} does not take this step before ${String(dueAt)}.`);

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

function* beginRound(state: State, world: World, tableId: string, by: string | null): Decision {
  const seat = { tableId, accountId: null };
  const shoe = state.activeShoeOf(seat);
  const isBetweenRounds = state.get('game_table', tableId).currentRoundId === null;
  if (shoe && isBetweenRounds && world.seeds.isDamaged(shoe)) yield* abandonShoe(state, world, shoe.id, by);
  if (!state.activeShoeOf(seat)) yield shoeStarted(state, world, seat);
  yield roundOpened(state, world, { tableId, by });
}

function* endRound(state: State, world: World, round: RoundRow, ending: Ending): Decision {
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

/** Takes a table's next step by the clock, if it is still due once the table is locked: instances may race for it. */
export const advanceTable = (tableId: string): Command => ({
  needs: { of: 'deal', tableId },
  *decide(state, world) {
    const table = state.get('game_table', tableId);
    const open = openRoundOf(state, table);
    const isSetBack = wasClockSetBack(state, world, table);
    const isReady = open?.beacon ? beaconOf(world, open)?.signature : isSetBack || isDue(world, table);
    if (!isReady) return;

    if (open) {
      const late = `It was not dealt within ${state.rulesOf(open).voidAfterSeconds} seconds.`;
      const reason = isSetBack ? "The database's clock was set back." : table.mode === 'dealer' ? late : null;
      yield* endRound(state, world, open, {
        voidCause: reason === null ? null : 'timeout',
        by: null,
        reason,
      });
    }
    const after = state.get('game_table', tableId);
    // A table that waits for a relay is not at fault, and a refusal would undo this deal.
    if (state.rulesOf(after).beacon && beaconFor(world, world.now) instanceof Refusal) return;
    if (!open || isDue(world, after)) yield* beginRound(state, world, tableId, null);
  },
});

/**
 * Finishes a shoe whose next keys may have been seen. A recovery or failover voids its open round, unless the
 * cards are fixed. A shoe that cannot end yet is marked, and deals no further round.
 */
export const retireExposedShoe = (
  place: ShoePlace,
  reason: string,
  cause: Retirement['cause'] = 'recovery',
): Command => ({
  needs: needsOfShoe(place, cause === 'rotation' ? 'table' : 'deal'),
  *decide(state, world) {
    const shoe = state.get('shoe', place.id);
    const latest = state.latestRoundOf(shoe);
    const open = latest?.status === 'open' ? latest : undefined;
    // A recovery's mark must stay, since it keeps the open round from being dealt with a key that was seen.
    if (open && cause === 'rotation' && shoe.retirement) return;
    if (open && (cause === 'rotation' || isFixed(world, open))) {
      return yield { type: 'shoe-retired', at: world.now, shoeId: place.id, cause, reason };
    }
    if (open && cause !== 'rotation')
      yield* endRound(state, world, open, { voidCause: cause, by: null, reason });
    if (state.get('shoe', place.id).status === 'active')
      yield* endShoe(state, world, place.id, { cause, by: null, reason });
  },
});
