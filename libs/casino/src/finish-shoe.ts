// A shoe ends in one of two ways. It is finished and its seed is published, or it is abandoned because its seed is damaged.
import { LAST_ROUND } from '#fair-shoe';
import { checkVoidOfFixed, isFixed } from './beacons.js';
import { type Actor, type Command, type Decision, type Made, nameOf, type World } from './decision.js';
import type { FinishCause } from './enumerations.js';
import type { Fact } from './facts.js';
import { countOpenBets } from './open-bets.js';
import type { Authored } from './records.js';
import { invalid, Refusal } from './refusals.js';
import { finishedRound } from './rounds.js';
import type { RoundRow, RowChange, ShoeRow } from './rows.js';
import { settleBettors } from './settlements.js';
import {
  checkBetweenRounds,
  type Finish,
  isPlayedOut,
  needsOfShoe,
  outdatedBy,
  type ShoePlace,
} from './shoes.js';
import type { RowsOf, State } from './state.js';
import { secondsAfter } from './time.js';

const finishedAlready = (): Refusal =>
  new Refusal('shoe-finished', 'This shoe is finished already. Read it to see its seed.');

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

export const askedBy = (actor: Actor, reason: string | null): Finish => ({
  cause: actor.role === 'key' ? 'operator' : 'bettor',
  by: nameOf(actor),
  reason,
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

function finishedShoe(
  fact: Fact<'shoe-finished' | 'shoe-abandoned'>,
  state: State,
  finishCause: FinishCause,
  seed: string | null,
): RowChange[] {
  const { shoeId, tableId, accountId, at: finishedAt, by: finishBy, reason: finishReason } = fact;
  const shoe = state.changed('shoe', shoeId, {
    status: 'finished',
    seed,
    finishedAt,
    finishCause,
    finishBy,
    finishReason,
  });
  return accountId === null ? [shoe, state.changed('game_table', tableId, { currentShoeId: null })] : [shoe];
}

export const SHOE_FINISH_ROWS: RowsOf<'shoe-finished' | 'shoe-abandoned'> = {
  'shoe-finished': (fact, state) => finishedShoe(fact, state, fact.cause, fact.seed),
  'shoe-abandoned'(fact, state) {
    const { roundId, by: voidBy, reason: voidReason, at } = fact;
    const voided = { status: 'void', clientSeed: '', voidCause: 'abandoned', voidBy, voidReason } as const;
    return [
      ...finishedShoe(fact, state, 'abandoned', null),
      ...(roundId ? finishedRound(state, at, roundId, voided, null) : []),
    ];
  },
};
