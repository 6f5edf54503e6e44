import { cardsInDealOrder, type Rules, totalStake, type Wager } from '#baccarat';
import { dealRound } from '#fair-shoe';
import { type BetTerms, checkStake } from './bet-limits.js';
import { onBehalf, sessionOf, type Stake } from './bet-requests.js';
import { newBets, withIds } from './bets.js';
import { foreignCurrencyOf } from './currencies.js';
import type { Made, World } from './decision.js';
import type { Fact } from './facts.js';
import { endShoeIfDone } from './finish-shoe.js';
import { entriesOf, moveMoney } from './ledger.js';
import { notFound, Refusal } from './refusals.js';
import { newRound } from './rounds.js';
import type { AccountRow, RowChange, TableRow } from './rows.js';
import { addToSession } from './sessions.js';
import { settle, settlementRows, totalPayout } from './settlements.js';
import { checkNextRound, noMoreRounds } from './shoes.js';
import type { RowsOf, State } from './state.js';
import { checkSeat, wrongMode } from './table-access.js';
import { closingCreditOf } from './wallet-transactions.js';

interface SoloTerms extends BetTerms {
  shoeId: string;
  clientSeed: string;
  /** The version that the bettor was shown. */
  rulesVersion?: number;
  /** Set when the casino's wallet has been told of it. */
  roundId?: string;
}

function checkPace(
  { now }: World,
  { lastSoloRoundAt }: AccountRow,
  { minRoundSeconds }: Rules,
): Refusal | undefined {
  if (minRoundSeconds === 0 || lastSoloRoundAt === null) return undefined;
  // A distance, so that a clock that was set back locks nobody out.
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

function checkSoloRound(state: State, world: World, terms: SoloTerms): Refusal | undefined {
  const { shoeId, accountId } = terms;
  const shoe = state.find('shoe', shoeId);
  if (shoe?.accountId === null) return wrongMode(state.get('game_table', shoe.tableId));
  if (shoe?.accountId !== accountId) return notFound('shoe', shoeId);

  const table = state.get('game_table', shoe.tableId);
  const account = state.get('account', accountId);
  const rules = state.rulesOf(table);
  return (
    checkSeat(table, account, rules) ??
    checkRulesVersion(table, terms.rulesVersion) ??
    checkNextRound(state, shoe) ??
    // The bettor then starts another shoe, which abandons this one.
    (world.seeds.isDamaged(shoe) ? noMoreRounds() : undefined) ??
    checkStake(
      state,
      world,
      { tableId: table.id, number: shoe.rounds + 1, rulesVersion: table.rulesVersion },
      terms,
    ) ??
    checkPace(world, account, rules)
  );
}

/** Bets, deals and settles at once. */
export function soloRoundPlayed(state: State, world: World, terms: SoloTerms): Made<'solo-round'> {
  const refusal = checkSoloRound(state, world, terms);
  if (refusal) return refusal;
  const {
    shoeId,
    accountId,
    clientSeed,
    by,
    sessionId,
    debitId = null,
    roundId = world.newId('round'),
  } = terms;
  const shoe = state.get('shoe', shoeId);
  const table = state.get('game_table', shoe.tableId);
  const rules = state.rulesOf(table);

  const number = shoe.rounds + 1;
  const key = world.seeds.keyOf(shoe, number);
  const { coup, state: cardsAfter } = dealRound(world.hashes, shoe, shoe, key, clientSeed);
  const bets = withIds(world, terms.bets).map((bet) => settle(rules, bet, coup));
  return {
    type: 'solo-round',
    at: world.now,
    accountId,
    roundId,
    tableId: table.id,
    shoeId,
    number,
    rulesVersion: table.rulesVersion,
    key,
    clientSeed,
    cards: cardsInDealOrder(coup),
    winner: coup.winner,
    bets,
    ledger: entriesOf(
      world,
      state.get('account', accountId),
      ['stake', -totalStake(bets)],
      ['payout', totalPayout(bets)],
    ),
    by,
    sessionId,
    currency: foreignCurrencyOf(state, table.id, accountId),
    private: { shoe: cardsAfter, debitId, settlementIds: bets.map(() => world.newId('unlogged')) },
  };
}

/** `accountId` is whose shoe the caller takes it to be. */
export const playSolo = (
  shoeId: string,
  accountId: string,
  bets: readonly Wager[],
  clientSeed: string,
  rulesVersion?: number,
): Stake => ({
  needs: { of: 'solo-shoe', accountId, shoeId },
  bets,
  check: (state, world, actor) =>
    checkSoloRound(state, world, {
      shoeId,
      accountId,
      bets,
      clientSeed,
      rulesVersion,
      sessionId: sessionOf(actor),
    }) ?? {
      tableId: state.get('shoe', shoeId).tableId,
      roundId: world.newId('round'),
    },
  *place(state, world, actor, debit) {
    const [by, sessionId] = [onBehalf(actor), sessionOf(actor)];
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
    yield soloRoundPlayed(state, world, terms);
    yield* endShoeIfDone(state, world, shoeId);
  },
});

/** Returns the shoe, and then the rows of the money. */
export function afterSoloRound(fact: Fact<'solo-round'>, state: State): [RowChange, ...RowChange[]] {
  const { shoeId, number, sessionId, bets, at } = fact;
  const { cardsLeft, unseen } = fact.private.shoe;
  return [
    ['shoe', { ...state.get('shoe', shoeId), rounds: number, lastPlayedAt: at, cardsLeft, unseen }],
    ...moveMoney(fact, state, { lastSoloRoundAt: at }),
    ...addToSession(state, sessionId, totalStake(bets), totalPayout(bets)),
  ];
}

export const SOLO_ROUND_ROWS: RowsOf<'solo-round'> = {
  'solo-round'(fact, state) {
    const { key, clientSeed, cards, winner, at } = fact;
    const [shoe, ...money] = afterSoloRound(fact, state);
    const bets = newBets(fact, state);
    return [
      [
        'round',
        newRound(fact, state, {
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
      ...closingCreditOf(at, bets, totalPayout(fact.bets)),
    ];
  },
};
