// Shoes and their rounds.
import { shoeSettingsOf } from '#baccarat';
import { dueAtMs } from '#beacon';
import { isLastRound } from '#fair-shoe';
import type { Fact } from '../facts.js';
import type { FinishCause } from '../records.js';
import type { RoundRow, RowChange } from '../rows.js';
import type { RowsOf, State } from '../state.js';
import { secondsAfter, timeOfId } from '../time.js';
import { closingCreditOf } from './wallet.js';

type RoundColumns = Partial<Pick<RoundRow, keyof RoundRow>>;

export function newRound(
  fact: Fact<'round-opened' | 'solo-round'>,
  state: State,
  columns: RoundColumns,
): RoundRow {
  const { roundId: id, tableId, shoeId, number, rulesVersion } = fact;
  const shoe = state.get('shoe', shoeId);
  const open: RoundRow = {
    id,
    tableId,
    shoeId,
    accountId: shoe.accountId,
    brandId: shoe.brandId,
    number,
    rulesVersion,
    status: 'open',
    lastInShoe: isLastRound(shoe, shoe, number),
    openedAt: timeOfId(id),
    closesAt: null,
    finishedAt: null,
    key: null,
    clientSeed: null,
    cards: null,
    winner: null,
    voidCause: null,
    voidBy: null,
    voidReason: null,
    totals: null,
    beacon: null,
  };
  return Object.assign(open, columns);
}

/** Frees the table. An account that cancelled all its bets has nothing to settle, so its wallet is told here. */
function finishedRound(
  state: State,
  at: string,
  roundId: string,
  columns: RoundColumns,
  currentShoeId: string | null,
): RowChange[] {
  const table = state.get('game_table', state.get('round', roundId).tableId);
  const goesOn = table.mode === 'timed' && table.status === 'open';
  const dueAt = goesOn ? secondsAfter(at, state.rulesOf(table).pauseSeconds) : null;
  const withoutBets = state
    .bettorsOf(roundId)
    .filter((accountId) => state.openBetsOf(roundId, accountId).length === 0);
  return [
    state.changed('round', roundId, { finishedAt: at, ...columns } as Partial<RoundRow>),
    state.changed('game_table', table.id, { currentShoeId, currentRoundId: null, dueAt }),
    ...withoutBets.flatMap((accountId) => closingCreditOf(at, state.betsOf(roundId, accountId), 0)),
  ];
}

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

export const ROUND_ROWS: RowsOf<
  `shoe-${'started' | 'retired' | 'finished' | 'abandoned'}` | 'round-opened' | 'round-finished'
> = {
  'shoe-started'(fact, state) {
    const { shoeId: id, tableId, accountId, commitment, burnCard, at } = fact;
    const brandId = accountId && state.get('account', accountId).brandId;
    const start = {
      id,
      tableId,
      accountId,
      brandId,
      ...shoeSettingsOf(fact),
      commitment,
      burnCard,
      ...fact.private,
    };
    const finish = {
      retirement: null,
      seed: null,
      finishedAt: null,
      finishCause: null,
      finishBy: null,
      finishReason: null,
    };
    const shoe: RowChange = [
      'shoe',
      { ...start, status: 'active', rounds: 0, createdAt: at, lastPlayedAt: at, ...finish },
    ];
    return accountId === null ? [shoe, state.changed('game_table', tableId, { currentShoeId: id })] : [shoe];
  },
  'shoe-retired': ({ shoeId, cause, reason }, state) => [
    state.changed('shoe', shoeId, { retirement: { cause, reason } }),
  ],
  'shoe-finished': (fact, state) => finishedShoe(fact, state, fact.cause, fact.seed),
  'shoe-abandoned'(fact, state) {
    const { roundId, by: voidBy, reason: voidReason, at } = fact;
    const voided = { status: 'void', clientSeed: '', voidCause: 'abandoned', voidBy, voidReason } as const;
    return [
      ...finishedShoe(fact, state, 'abandoned', null),
      ...(roundId ? finishedRound(state, at, roundId, voided, null) : []),
    ];
  },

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
