// A shoe ends in one of two ways. It is finished and its seed is published, or it is abandoned because its seed is damaged.
import { LAST_ROUND } from '#fair-shoe';
import { checkVoidAwaitingBeacon, isAwaitingBeacon } from './beacons.js';
import {
  type Actor,
  type Command,
  type Decision,
  type FactOrRefusal,
  keyNameOfActor,
  type DecisionContext,
} from './decision.js';
import type { FinishCause } from './enumerations.js';
import type { Fact } from './facts.js';
import { countOpenBets } from './open-bets.js';
import type { AuthorAndReason } from './records.js';
import { invalid, Refusal } from './refusals.js';
import { finishedRoundRows } from './rounds.js';
import type { RoundRow, RowChange, ShoeRow } from './rows.js';
import { settleBettors } from './settlements.js';
import {
  checkBetweenRounds,
  type ShoeFinish,
  isPlayedOut,
  needsOfShoe,
  forcedFinishOf,
  type ShoeRef,
} from './shoes.js';
import type { RowMappers, State } from './state.js';
import { secondsAfter } from './time.js';

const shoeAlreadyFinished = (): Refusal =>
  new Refusal('shoe-finished', 'This shoe is finished already. Read it to see its seed.');

function doesCauseApply(state: State, context: DecisionContext, shoe: ShoeRow, cause: FinishCause): boolean {
  if (cause === 'played-out') return isPlayedOut(state, shoe);
  if (cause === 'rules') return forcedFinishOf(state, context, shoe)?.cause === cause;
  if (cause === 'bettor' || cause === 'idle') return shoe.accountId !== null;
  return cause !== 'abandoned';
}

/** Finishing a shoe publishes its seed. */
export function shoeFinished(
  state: State,
  context: DecisionContext,
  { shoeId, cause, by, reason }: ShoeFinish & { shoeId: string },
): FactOrRefusal<'shoe-finished'> {
  const shoe = state.get('shoe', shoeId);
  const { tableId, accountId, rounds } = shoe;
  const refusal = shoe.status === 'finished' ? shoeAlreadyFinished() : checkBetweenRounds(state, shoe);
  if (refusal) return refusal;
  if (!doesCauseApply(state, context, shoe, cause))
    return invalid('cause', `${cause} is not true of shoe ${shoeId} after round ${rounds}`);
  const seed = context.seeds.keyOf(shoe, LAST_ROUND);
  return {
    type: 'shoe-finished',
    at: context.now,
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

const checkVoid = (
  state: State,
  context: DecisionContext,
  round: RoundRow,
  by: string | null,
): Refusal | undefined =>
  isAwaitingBeacon(context, round)
    ? checkVoidAwaitingBeacon(context, round, state.rulesOf(round).voidAfterSeconds, by !== null)
    : undefined;

/** Ends a shoe without its seed, so nobody can see what its open round would have brought. */
export function shoeAbandoned(
  state: State,
  context: DecisionContext,
  { shoeId, by, reason }: AuthorAndReason & { shoeId: string },
): FactOrRefusal<'shoe-abandoned'> {
  const shoe = state.get('shoe', shoeId);
  const { tableId, accountId, rounds } = shoe;
  if (shoe.status === 'finished') return shoeAlreadyFinished();
  const latest = state.latestRoundOf(shoe);
  const roundId = latest?.status === 'open' ? latest.id : null;
  const betCount = roundId ? countOpenBets(state, roundId) : 0;
  const refusal = roundId
    ? checkVoid(state, context, state.get('round', roundId), by)
    : checkBetweenRounds(state, shoe);
  return (
    refusal ?? {
      type: 'shoe-abandoned',
      at: context.now,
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

export function* abandonShoe(
  state: State,
  context: DecisionContext,
  shoeId: string,
  by: string | null,
): Decision {
  const latest = state.latestRoundOf(state.get('shoe', shoeId));
  yield shoeAbandoned(state, context, { shoeId, by, reason: 'Its sealed seed is damaged.' });
  if (latest) yield* settleBettors(state, context, latest.id);
}

export function endShoe(
  state: State,
  context: DecisionContext,
  shoeId: string,
  finish: ShoeFinish,
): Decision {
  if (context.seeds.isDamaged(state.get('shoe', shoeId)))
    return abandonShoe(state, context, shoeId, finish.by);
  return [shoeFinished(state, context, { shoeId, ...finish })];
}

export function endShoeIfDone(state: State, context: DecisionContext, shoeId: string): Decision {
  const shoe = state.get('shoe', shoeId);
  const finish = isPlayedOut(state, shoe)
    ? ({ cause: 'played-out', by: null, reason: null } as const)
    : forcedFinishOf(state, context, shoe);
  return finish ? endShoe(state, context, shoeId, finish) : [];
}

export const finishRequestedBy = (actor: Actor, reason: string | null): ShoeFinish => ({
  cause: actor.role === 'key' ? 'operator' : 'bettor',
  by: keyNameOfActor(actor),
  reason,
});

export const finishShoe = (shoeRef: ShoeRef, reason: string | null): Command => ({
  needs: needsOfShoe(shoeRef),
  decide(state, context, actor) {
    if (actor.role === 'bettor' && shoeRef.accountId === null) {
      return [new Refusal('forbidden', "Only the operator can finish a shared table's shoe.")];
    }
    // This is checked here too, because abandoning a damaged shoe would void its open round, whose bets are not
    // loaded.
    const refusal = checkBetweenRounds(state, state.get('shoe', shoeRef.id));
    return refusal ? [refusal] : endShoe(state, context, shoeRef.id, finishRequestedBy(actor, reason));
  },
});

/** Finishes a shoe that may deal no further round. If it has an open round, it is left to end with that round. */
export const finishOutdatedShoe = (shoeRef: ShoeRef): Command => ({
  needs: needsOfShoe(shoeRef),
  decide(state, context) {
    const shoe = state.get('shoe', shoeRef.id);
    if (shoe.status === 'finished' || checkBetweenRounds(state, shoe)) return [];
    const finish = forcedFinishOf(state, context, shoe);
    return finish ? endShoe(state, context, shoe.id, finish) : [];
  },
});

/** Finishes a solo shoe if it has been idle, or may deal no further round. */
export const finishIdleOrOutdatedShoe = (shoeRef: ShoeRef, idleSeconds: number): Command => ({
  needs: needsOfShoe(shoeRef),
  decide(state, context) {
    const shoe = state.get('shoe', shoeRef.id);
    const isIdle = secondsAfter(shoe.lastPlayedAt, idleSeconds) <= context.now;
    const idle: ShoeFinish = { cause: 'idle', by: null, reason: `No round for ${idleSeconds} seconds.` };
    const finish = forcedFinishOf(state, context, shoe) ?? (isIdle ? idle : undefined);
    return finish && shoe.status === 'active' ? endShoe(state, context, shoe.id, finish) : [];
  },
});

function finishedShoeRows(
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

export const SHOE_FINISH_ROWS: RowMappers<'shoe-finished' | 'shoe-abandoned'> = {
  'shoe-finished': (fact, state) => finishedShoeRows(fact, state, fact.cause, fact.seed),
  'shoe-abandoned'(fact, state) {
    const { roundId, by: voidBy, reason: voidReason, at } = fact;
    const voided = { status: 'void', clientSeed: '', voidCause: 'abandoned', voidBy, voidReason } as const;
    return [
      ...finishedShoeRows(fact, state, 'abandoned', null),
      ...(roundId ? finishedRoundRows(state, at, roundId, voided, null) : []),
    ];
  },
};
