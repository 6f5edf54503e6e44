import { type Rules, type ShoeSettings, haveSameShoeSettings, shoeSettingsOf } from '#baccarat';
import { LAST_ROUND, SCHEME, startShoe } from '#fair-shoe';
import { checkVoidOfFixed, isFixed } from './beacons.js';
import { countOpenBets, settleBettors } from './bets.js';
import {
  type Actor,
  type Command,
  type Decision,
  type Made,
  nameOf,
  type Needs,
  type World,
} from './decision.js';
import type { Authored, FinishCause } from './records.js';
import { invalid, notFound, Refusal } from './refusals.js';
import type { RoundRow, ShoeRow, TableRow } from './rows.js';
import { checkOpen, checkSeat, wrongMode } from './seats.js';
import { type State, versionKey } from './state.js';
import { secondsAfter } from './time.js';

export type ShoePlace = Pick<ShoeRow, 'id' | 'tableId' | 'accountId'>;
type Seat = Omit<ShoePlace, 'id'>;
type Finish = Authored & { cause: FinishCause };

const finishedAlready = (): Refusal =>
  new Refusal('shoe-finished', 'This shoe is finished already. Read it to see its seed.');

export const noMoreRounds = (): Refusal =>
  new Refusal('shoe-finished', 'This shoe is finished. Start another with POST /v1/shoes.');

/** Returns why an active shoe may deal no further round, if it was retired or its table has changed. */
function outdatedBy(state: State, shoe: ShoeRow): Finish | undefined {
  if (shoe.retirement) return { ...shoe.retirement, by: null };
  const table = state.get('game_table', shoe.tableId);
  const { rules, by, reason } = state.get('rule_version', versionKey(table.id, table.rulesVersion));
  const cause = outdatedCause(shoe, table.status, rules);
  if (cause === 'operator') return { cause, by: table.closedBy, reason: 'The table was closed.' };
  return cause && { cause, by, reason };
}

/** Returns why a table no longer deals from shoes with these settings, or undefined if it still does. */
export function outdatedCause(
  settings: ShoeSettings,
  tableStatus: TableRow['status'],
  rules: Rules,
): 'operator' | 'rules' | undefined {
  if (tableStatus === 'closed') return 'operator';
  // The house edge was checked for the new settings only.
  return haveSameShoeSettings(settings, rules) ? undefined : 'rules';
}

const isPlayedOut = (state: State, shoe: ShoeRow): boolean =>
  shoe.rounds === LAST_ROUND || state.latestRoundOf(shoe)?.lastInShoe === true;

function checkBetweenRounds(state: State, shoe: ShoeRow): Refusal | undefined {
  const round = state.latestRoundOf(shoe);
  if (round?.status === 'open')
    return new Refusal('round-open', `Round ${round.id} is still open. Deal or void it first.`);
  const hasUnsettled = round?.accountId === null && countOpenBets(state, round.id) > 0;
  return hasUnsettled
    ? new Refusal('round-open', `Round ${round.id} has bets that are not settled.`)
    : undefined;
}

export function checkNextRound(state: State, shoe: ShoeRow): Refusal | undefined {
  const isOver = shoe.status === 'finished' || isPlayedOut(state, shoe) || outdatedBy(state, shoe);
  return checkBetweenRounds(state, shoe) ?? (isOver ? noMoreRounds() : undefined);
}

function checkNewShoe(state: State, { tableId, accountId }: Seat): Refusal | undefined {
  const table = state.find('game_table', tableId);
  if (!table) return notFound('table', tableId);
  if (accountId === null) return table.mode === 'solo' ? wrongMode(table) : checkOpen(table);
  const account = state.find('account', accountId);
  if (!account) return notFound('account', accountId);
  return table.mode === 'solo' ? checkSeat(table, account, state.rulesOf(table)) : wrongMode(table);
}

/** With no account, the shoe is a shared table's. */
export function shoeStarted(state: State, world: World, seat: Seat): Made<'shoe-started'> {
  const refusal = checkNewShoe(state, seat);
  if (refusal) return refusal;
  const { tableId, accountId } = seat;
  const live = state.activeShoeOf(seat);
  if (live) return new Refusal('already-exists', `Shoe ${live.id} is still live at table ${tableId}.`);

  const shoeId = world.newId('shoe');
  const settings = shoeSettingsOf(state.rulesOf(state.get('game_table', tableId)));
  const { commitment, sealedSeed } = world.seeds.create(shoeId);
  const { state: cards, burnCard } = startShoe(world.hashes, settings, commitment);
  const published = { shoeId, tableId, accountId, ...settings, commitment, burnCard };
  return {
    type: 'shoe-started',
    at: world.now,
    scheme: SCHEME,
    ...published,
    private: { ...cards, sealedSeed },
  };
}

function isTrueCause(state: State, shoe: ShoeRow, cause: FinishCause): boolean {
  if (cause === 'played-out') return isPlayedOut(state, shoe);
  if (cause === 'rules') return outdatedBy(state, shoe)?.cause === cause;
  if (cause === 'bettor' || cause === 'idle') return shoe.accountId !== null;
  return cause !== 'abandoned';
}

/** Publishes the seed. */
export function shoeFinished(
  state: State,
  world: World,
  { shoeId, cause, by, reason }: Finish & { shoeId: string },
): Made<'shoe-finished'> {
  const shoe = state.get('shoe', shoeId);
  const { tableId, accountId, rounds } = shoe;
  const refusal = shoe.status === 'finished' ? finishedAlready() : checkBetweenRounds(state, shoe);
  if (refusal) return refusal;
  if (!isTrueCause(state, shoe, cause))
    return invalid('cause', `${cause} is not true of shoe ${shoeId} after round ${rounds}`);
  const seed = world.seeds.keyOf(shoe, LAST_ROUND);
  return {
    type: 'shoe-finished',
    at: world.now,
    shoeId,
    tableId,
    accountId,
    seed,
    rounds,
    cause,
    by,
    reason,
  };
}

const checkVoid = (state: State, world: World, round: RoundRow, by: string | null): Refusal | undefined =>
  isFixed(world, round)
    ? checkVoidOfFixed(world, round, state.rulesOf(round).voidAfterSeconds, by !== null)
    : undefined;

/** Ends a shoe without its seed, so nobody can see what its open round would have brought. */
export function shoeAbandoned(
  state: State,
  world: World,
  { shoeId, by, reason }: Authored & { shoeId: string },
): Made<'shoe-abandoned'> {
  const shoe = state.get('shoe', shoeId);
  const { tableId, accountId, rounds } = shoe;
  if (shoe.status === 'finished') return finishedAlready();
  const latest = state.latestRoundOf(shoe);
  const roundId = latest?.status === 'open' ? latest.id : null;
  const betCount = roundId ? countOpenBets(state, roundId) : 0;
  const refusal = roundId
    ? checkVoid(state, world, state.get('round', roundId), by)
    : checkBetweenRounds(state, shoe);
  return (
    refusal ?? {
      type: 'shoe-abandoned',
      at: world.now,
      shoeId,
      tableId,
      accountId,
      rounds,
      roundId,
      betCount,
      by,
      reason,
    }
  );
}

export function* abandonShoe(state: State, world: World, shoeId: string, by: string | null): Decision {
  const latest = state.latestRoundOf(state.get('shoe', shoeId));
  yield shoeAbandoned(state, world, { shoeId, by, reason: 'Its sealed seed is damaged.' });
  if (latest) yield* settleBettors(state, world, latest.id);
}

export function endShoe(state: State, world: World, shoeId: string, finish: Finish): Decision {
  if (world.seeds.isDamaged(state.get('shoe', shoeId))) return abandonShoe(state, world, shoeId, finish.by);
  return [shoeFinished(state, world, { shoeId, ...finish })];
}

export function endShoeIfDone(state: State, world: World, shoeId: string): Decision {
  const shoe = state.get('shoe', shoeId);
  const finish = isPlayedOut(state, shoe)
    ? ({ cause: 'played-out', by: null, reason: null } as const)
    : outdatedBy(state, shoe);
  return finish ? endShoe(state, world, shoeId, finish) : [];
}

const askedBy = (actor: Actor, reason: string | null): Finish => ({
  cause: actor.role === 'key' ? 'operator' : 'bettor',
  by: nameOf(actor),
  reason,
});

export const needsOfShoe = (
  { id: shoeId, tableId, accountId }: ShoePlace,
  of: 'table' | 'deal' = 'table',
): Needs => (accountId === null ? { of, tableId, shoeId } : { of: 'solo-shoe', accountId, shoeId });

export const startSoloShoe = (seat: { tableId: string; accountId: string }): Command => ({
  needs: { of: 'seat', ...seat },
  *decide(state, world, actor) {
    const earlier = checkNewShoe(state, seat) ?? state.activeShoeOf(seat);
    if (earlier instanceof Refusal) return yield earlier;
    if (earlier)
      yield* endShoe(
        state,
        world,
        earlier.id,
        outdatedBy(state, earlier) ?? askedBy(actor, 'A new shoe was started.'),
      );
    yield shoeStarted(state, world, seat);
  },
});

export const finishShoe = (place: ShoePlace, reason: string | null): Command => ({
  needs: needsOfShoe(place),
  decide(state, world, actor) {
    if (actor.role === 'bettor' && place.accountId === null) {
      return [new Refusal('forbidden', "Only the operator can finish a shared table's shoe.")];
    }
    // Checked here too, because abandoning a damaged shoe would void its round, whose bets are not loaded.
    const refusal = checkBetweenRounds(state, state.get('shoe', place.id));
    return refusal ? [refusal] : endShoe(state, world, place.id, askedBy(actor, reason));
  },
});

/** Finishes a solo shoe that its table has outdated, or that has been idle. */
export const retireShoe = (place: ShoePlace, idleSeconds: number): Command => ({
  needs: needsOfShoe(place),
  decide(state, world) {
    const shoe = state.get('shoe', place.id);
    const isIdle = secondsAfter(shoe.lastPlayedAt, idleSeconds) <= world.now;
    const idle: Finish = { cause: 'idle', by: null, reason: `No round for ${idleSeconds} seconds.` };
    const finish = outdatedBy(state, shoe) ?? (isIdle ? idle : undefined);
    return finish && shoe.status === 'active' ? endShoe(state, world, shoe.id, finish) : [];
  },
});
