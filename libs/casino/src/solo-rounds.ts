import { cardsInDealOrder, type Rules, totalStake, type Wager } from '#baccarat';
import { dealRound } from '#fair-shoe';
import { type BetPlacement, checkBetLimits } from './bet-limits.js';
import { actingKeyOf, sessionIdOfActor, type BetRequest } from './bet-requests.js';
import { newBetRows, withNewBetIds } from './bets.js';
import { foreignCurrencyOf } from './currencies.js';
import type { FactOrRefusal, DecisionContext } from './decision.js';
import type { Fact } from './facts.js';
import { endShoeIfDone } from './finish-shoe.js';
import { newLedgerEntries, ledgerRows } from './ledger.js';
import { invalid, notFound, Refusal } from './refusals.js';
import { newRoundRow } from './rounds.js';
import type { AccountRow, RowChange, ShoeRow, TableRow } from './rows.js';
import { sessionTotalRows } from './sessions.js';
import { settleOrRefund, settlementRows, totalPayout } from './settlements.js';
import { checkNextRound, noMoreRounds } from './shoes.js';
import type { RowMappers, State } from './state.js';
import { admitsBrand, checkTableAccess, wrongTableMode } from './table-access.js';
import { closingCreditRows } from './wallet-transactions.js';

interface SoloTerms extends BetPlacement {
  shoeId: string;
  clientSeed: string;
  /** The version of the rules that the bettor was shown. */
  rulesVersion?: number;
  /** This is set if the round's id was already sent to the casino's wallet with a debit. */
  roundId?: string;
  /** Whether the request that brought the client seed also started the shoe. */
  startedShoe?: boolean;
}

function checkMinRoundTime(
  { now }: DecisionContext,
  { lastSoloRoundAt }: AccountRow,
  { minRoundSeconds }: Rules,
): Refusal | undefined {
  if (minRoundSeconds === 0 || lastSoloRoundAt === null) return undefined;
  // The difference is absolute, so that setting the clock back does not lock a bettor out.
  const retryAfterSeconds = Math.ceil(
    minRoundSeconds - Math.abs(Date.parse(now) - Date.parse(lastSoloRoundAt)) / 1000,
  );
  if (retryAfterSeconds <= 0) return undefined;
  const detail = `This table keeps ${minRoundSeconds} s between rounds. Wait ${retryAfterSeconds} s.`;
  return new Refusal('round-too-soon', detail, { retryAfterSeconds });
}

function checkRulesVersion({ id, rulesVersion }: TableRow, expected = rulesVersion): Refusal | undefined {
  if (expected === rulesVersion) return undefined;
  return new Refusal(
    'rules-changed',
    `The rule version of table ${id} is ${rulesVersion}, not ${expected}. Read its rules, and bet again.`,
  );
}

export const canDealSoloRound = (state: State, context: DecisionContext, shoe: ShoeRow): boolean =>
  !checkNextRound(state, context, shoe) && !context.seeds.isDamaged(shoe);

/** Runs the guards of a hand at a solo table. Without `shoe`, the hand would be the first of a new shoe. */
export function checkSoloHand(
  state: State,
  context: DecisionContext,
  table: TableRow,
  shoe: ShoeRow | undefined,
  terms: BetPlacement & Pick<SoloTerms, 'rulesVersion'>,
): Refusal | undefined {
  const account = state.get('account', terms.accountId);
  const rules = state.rulesOf(table);
  return (
    checkTableAccess(state, table, account, rules) ??
    checkRulesVersion(table, terms.rulesVersion) ??
    // A damaged shoe is reported as finished. The bettor then starts another shoe, which abandons this one.
    (shoe && !canDealSoloRound(state, context, shoe) ? noMoreRounds() : undefined) ??
    checkBetLimits(
      state,
      context,
      { tableId: table.id, number: (shoe?.rounds ?? 0) + 1, rulesVersion: table.rulesVersion },
      terms,
    ) ??
    checkMinRoundTime(context, account, rules)
  );
}

function checkSoloRound(state: State, context: DecisionContext, terms: SoloTerms): Refusal | undefined {
  const { shoeId, accountId } = terms;
  const shoe = state.find('shoe', shoeId);
  if (shoe?.accountId === null) {
    const [table, account] = [state.get('game_table', shoe.tableId), state.find('account', accountId)];
    if (!account || admitsBrand(table, account.brandId)) return wrongTableMode(table);
  }
  if (shoe?.accountId !== accountId) return notFound('shoe', shoeId);
  if (terms.startedShoe && (shoe.rounds > 0 || shoe.createdAt !== context.now))
    return invalid('startedShoe', `is not true, because shoe ${shoeId} started before this request`);
  return checkSoloHand(state, context, state.get('game_table', shoe.tableId), shoe, terms);
}

/** A solo round places the bets, deals the cards and settles, all in one fact. */
export function soloRoundPlayed(
  state: State,
  context: DecisionContext,
  terms: SoloTerms,
): FactOrRefusal<'solo-round'> {
  const refusal = checkSoloRound(state, context, terms);
  if (refusal) return refusal;
  const {
    shoeId,
    accountId,
    clientSeed,
    by,
    sessionId,
    debitId = null,
    roundId = context.newId('round'),
  } = terms;
  const shoe = state.get('shoe', shoeId);
  const table = state.get('game_table', shoe.tableId);
  const rules = state.rulesOf(table);

  const number = shoe.rounds + 1;
  const key = context.seeds.keyOf(shoe, number);
  const { coup, state: cardsAfter } = dealRound(context.hashes, shoe, shoe, key, clientSeed);
  const bets = withNewBetIds(context, terms.bets).map((bet) => settleOrRefund(rules, bet, coup));
  return {
    type: 'solo-round',
    at: context.now,
    accountId,
    roundId,
    tableId: table.id,
    shoeId,
    number,
    rulesVersion: table.rulesVersion,
    key,
    clientSeed,
    startedShoe: terms.startedShoe,
    cards: cardsInDealOrder(coup),
    winner: coup.winner,
    bets,
    ledger: newLedgerEntries(
      context,
      state.get('account', accountId),
      ['stake', -totalStake(bets)],
      ['payout', totalPayout(bets)],
    ),
    by,
    sessionId,
    currency: foreignCurrencyOf(state, table.id, accountId),
    private: { shoe: cardsAfter, debitId, settlementIds: bets.map(() => context.newId('unlogged')) },
  };
}

/** Plays a solo round. It is refused with `not-found` unless the shoe belongs to `accountId`. */
export const soloBetRequest = (
  shoeId: string,
  accountId: string,
  bets: readonly Wager[],
  clientSeed: string,
  rulesVersion?: number,
): BetRequest => ({
  needs: { of: 'solo-shoe', accountId, shoeId },
  bets,
  check: (state, context, actor) =>
    checkSoloRound(state, context, {
      shoeId,
      accountId,
      bets,
      clientSeed,
      rulesVersion,
      sessionId: sessionIdOfActor(actor),
    }) ?? {
      tableId: state.get('shoe', shoeId).tableId,
      roundId: context.newId('round'),
    },
  *place(state, context, actor, debit) {
    const [by, sessionId] = [actingKeyOf(actor), sessionIdOfActor(actor)];
    const terms = {
      shoeId,
      accountId,
      bets,
      clientSeed,
      rulesVersion,
      by,
      sessionId,
      debitId: debit?.id,
      roundId: debit?.roundId,
    };
    yield soloRoundPlayed(state, context, terms);
    yield* endShoeIfDone(state, context, shoeId);
  },
});

/** Returns the shoe's row first, followed by the rows of the account, its ledger and its session. */
export function soloShoeAndMoneyRows(fact: Fact<'solo-round'>, state: State): [RowChange, ...RowChange[]] {
  const { shoeId, number, sessionId, bets, at } = fact;
  const { cardsLeft, unseen } = fact.private.shoe;
  return [
    ['shoe', { ...state.get('shoe', shoeId), rounds: number, lastPlayedAt: at, cardsLeft, unseen }],
    ...ledgerRows(fact, state, { lastSoloRoundAt: at }),
    ...sessionTotalRows(state, sessionId, totalStake(bets), totalPayout(bets)),
  ];
}

export const SOLO_ROUND_ROWS: RowMappers<'solo-round'> = {
  'solo-round'(fact, state) {
    const { key, clientSeed, cards, winner, at } = fact;
    const [shoe, ...money] = soloShoeAndMoneyRows(fact, state);
    const bets = newBetRows(fact, state);
    return [
      [
        'round',
        newRoundRow(fact, state, {
          status: 'settled',
          finishedAt: at,
          key,
          clientSeed,
          cards: cards.join(' '),
          winner,
        }),
      ],
      shoe,
      ...bets.map((bet): RowChange => ['bet', bet]),
      ...settlementRows(fact, state, fact.bets),
      ...money,
      ...closingCreditRows(at, bets, totalPayout(fact.bets)),
    ];
  },
};
