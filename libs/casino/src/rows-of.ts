import { shoeSettingsOf, totalStake } from '#baccarat';
import { isLastRound } from '#fair-shoe';
import { exposureOf, settle, totalPayout } from './bets.js';
import type { Fact, FinishCause, LoggedSettledBet } from './facts.js';
import type { AccountRow, BetRow, RoundRow, RowChange, Rows, ShoeRow } from './rows.js';
import type { KeptTable, State } from './state.js';
import { secondsAfter, timeOfId } from './time.js';
import { closingCreditOf, pendingCall, refundOf, rollbackOf } from './wallet-calls.js';

type Moving = Fact<'transfer' | 'bets-placed' | 'bet-cancelled' | 'bets-settled' | 'solo-round'>;
type Ending = Partial<Pick<RoundRow, keyof RoundRow>>;

/** Returns the rows that a fact makes or changes. The commit writes them, and `verify --database` expects them. */
export function rowsOf(fact: Fact, state: State): RowChange[] {
  const { at } = fact;
  switch (fact.type) {
    case 'account-opened': {
      const { accountId: id, currency, wallet } = fact;
      const account: AccountRow = {
        id,
        currency,
        currencyExponent: fact.private.currencyExponent,
        wallet,
        status: 'active',
        balance: wallet === 'internal' ? 0 : null,
        openStakes: 0,
        openExposure: 0,
        ledgerSequence: 0,
        tokenEpoch: 0,
        lastSoloRoundAt: null,
        createdAt: at,
      };
      return [['account', account]];
    }
    case 'account-status':
      return [statusChange(fact), update(state, 'account', fact.accountId, { status: fact.after })];
    case 'tokens-revoked':
      return [update(state, 'account', fact.accountId, { tokenEpoch: fact.tokenEpoch })];
    case 'transfer':
      return moveMoney(state, fact, {});

    case 'table-rules': {
      const { tableId, game, mode, currency, rulesVersion, rules, by, reason } = fact;
      const version: RowChange = [
        'rule_version',
        { tableId, version: rulesVersion, rules, by, reason, createdAt: at },
      ];
      if (rulesVersion > 1) return [update(state, 'game_table', tableId, { rulesVersion }), version];
      const idle = { closedBy: null, currentShoeId: null, currentRoundId: null, eventSequence: 0 };
      const times = { dueAt: mode === 'timed' ? at : null, createdAt: at };
      return [
        [
          'game_table',
          {
            id: tableId,
            game,
            mode,
            currency,
            rulesVersion,
            status: 'open',
            ...fact.private,
            ...idle,
            ...times,
          },
        ],
        version,
      ];
    }
    case 'table-renamed':
      return [update(state, 'game_table', fact.tableId, { name: fact.name })];
    case 'table-status': {
      const { tableId, after: status, by } = fact;
      const table = state.get('game_table', tableId);
      // An open round keeps its time, and finishes whatever the status.
      const nextRoundAt = table.mode === 'timed' && status === 'open' ? at : null;
      const dueAt = table.currentRoundId ? table.dueAt : nextRoundAt;
      return [
        statusChange(fact),
        update(state, 'game_table', tableId, { status, dueAt, closedBy: status === 'closed' ? by : null }),
      ];
    }

    case 'shoe-started': {
      const { shoeId: id, tableId, accountId, commitment, burnCard } = fact;
      const start = {
        id,
        tableId,
        accountId,
        ...shoeSettingsOf(fact),
        commitment,
        burnCard,
        ...fact.private,
      };
      const finish = { seed: null, finishedAt: null, finishCause: null, finishBy: null, finishReason: null };
      const shoe: RowChange = [
        'shoe',
        { ...start, status: 'active', rounds: 0, createdAt: at, lastPlayedAt: at, ...finish },
      ];
      return accountId === null
        ? [shoe, update(state, 'game_table', tableId, { currentShoeId: id })]
        : [shoe];
    }
    case 'shoe-finished': {
      const shoe = finishedShoe(state, fact, fact.cause, fact.seed);
      return fact.accountId === null
        ? [shoe, update(state, 'game_table', fact.tableId, { currentShoeId: null })]
        : [shoe];
    }
    case 'shoe-abandoned': {
      const { roundId, tableId, by: voidBy, reason: voidReason } = fact;
      const shoe = finishedShoe(state, fact, 'abandoned', null);
      if (fact.accountId !== null) return [shoe];
      if (roundId === null) return [shoe, update(state, 'game_table', tableId, { currentShoeId: null })];
      return [
        shoe,
        ...finishedRound(
          state,
          at,
          roundId,
          { status: 'void', voidCause: 'abandoned', voidBy, voidReason },
          null,
        ),
      ];
    }

    case 'round-opened': {
      const { roundId, tableId, shoeId, number, closesAt } = fact;
      const round = Object.assign(newRound(state, fact), {
        closesAt,
        totals: state.isUpgraded ? { bets: 0 } : null,
      });
      const dueAt = closesAt ?? secondsAfter(at, state.rulesOf(round).voidAfterSeconds);
      return [
        ['round', round],
        update(state, 'shoe', shoeId, { rounds: number, lastPlayedAt: at }),
        update(state, 'game_table', tableId, { currentRoundId: roundId, dueAt }),
      ];
    }
    case 'round-finished': {
      const { roundId, shoeId, key, cards, winner, voidCause, by: voidBy, reason: voidReason } = fact;
      const ending: Ending = cards
        ? { status: 'settled', key, cards: cards.join(' '), winner }
        : { status: 'void', key, voidCause, voidBy, voidReason };
      return [
        update(state, 'shoe', shoeId, fact.private.shoe),
        ...finishedRound(state, at, roundId, ending, shoeId),
      ];
    }
    case 'solo-round': {
      const { accountId, shoeId, number, key, clientSeed, winner } = fact;
      const dealt = {
        accountId,
        status: 'settled',
        finishedAt: at,
        key,
        clientSeed,
        cards: fact.cards.join(' '),
        winner,
      } as const;
      const { cardsLeft, unseen } = fact.private.shoe;
      const bets = newBets(state, fact);
      return [
        ['round', Object.assign<RoundRow, Ending>(newRound(state, fact), dealt)],
        update(state, 'shoe', shoeId, { rounds: number, lastPlayedAt: at, cardsLeft, unseen }),
        ...bets.map((bet): RowChange => ['bet', bet]),
        ...settlements(fact, fact.bets),
        ...moveMoney(state, fact, { lastSoloRoundAt: at }),
        ...closingCreditOf(at, bets, totalPayout(fact.bets)),
      ];
    }

    case 'bets-placed': {
      const { id, totals } = state.get('round', fact.roundId);
      return [
        ...newBets(state, fact).map((bet): RowChange => ['bet', bet]),
        ...moveMoney(state, fact, openBetsAfter(state, fact, 1)),
        ...(totals ? [update(state, 'round', id, { totals: { bets: totals.bets + fact.bets.length } })] : []),
      ];
    }
    case 'bet-cancelled': {
      const rules = state.rulesOf(state.get('round', fact.roundId));
      return [
        ...settlements(
          fact,
          fact.bets.map((bet) => settle(rules, bet, null)),
        ),
        ...moveMoney(state, fact, openBetsAfter(state, fact, -1)),
        ...fact.bets.flatMap(({ id }) => refundOf(at, state.get('bet', id))),
      ];
    }
    case 'bets-settled':
      return [
        ...settlements(fact, fact.bets),
        ...moveMoney(state, fact, openBetsAfter(state, fact, -1)),
        ...closingCreditOf(at, state.betsOf(fact.roundId, fact.accountId), totalPayout(fact.bets)),
      ];

    case 'debit-reserved': {
      const { debitId: id, requestId, dueAt } = fact;
      const { currency } = state.get('account', fact.accountId);
      return [pendingCall(at, { ...fact, currency }, { id, kind: 'debit', requestId, attempts: 1, dueAt })];
    }
    case 'debit-ended': {
      const { debitId, status, error: lastError } = fact;
      const debit = update(state, 'wallet_transaction', debitId, {
        status,
        lastError,
        dueAt: null,
        finishedAt: at,
      });
      return status === 'rolled-back'
        ? [debit, rollbackOf(at, state.get('wallet_transaction', debitId))]
        : [debit];
    }

    case 'recovery':
    case 'upgraded':
      return [];
  }
}

const update = <Table extends KeptTable>(
  state: State,
  table: Table,
  id: string,
  columns: Partial<Rows[Table]>,
): RowChange => [table, { ...state.get(table, id), ...columns }] as RowChange;

function statusChange(fact: Fact<'account-status' | 'table-status'>): RowChange {
  const { before, after, by, reason, at: createdAt } = fact;
  const [accountId, tableId] = fact.type === 'table-status' ? [null, fact.tableId] : [fact.accountId, null];
  return ['status_change', { id: fact.private.id, accountId, tableId, before, after, by, reason, createdAt }];
}

/** Returns the ledger entries, and the account with them and with the other columns given. */
function moveMoney(state: State, fact: Moving, columns: Partial<AccountRow>): RowChange[] {
  const { accountId, ledger, at: createdAt } = fact;
  const { reference = null, reason = null } = fact.type === 'transfer' ? fact : {};
  const roundId = fact.type === 'transfer' ? null : fact.roundId;
  const account = { ...state.get('account', accountId), ...columns };
  const entries = ledger.map(({ id, sequence, kind, amount, balanceAfter }): RowChange => {
    account.balance = balanceAfter;
    account.ledgerSequence = sequence;
    const by = kind === 'payout' ? null : (fact.by ?? null);
    return [
      'ledger_entry',
      { id, accountId, sequence, kind, amount, balanceAfter, roundId, reference, reason, by, createdAt },
    ];
  });
  return [['account', account], ...entries];
}

function openBetsAfter(
  state: State,
  fact: Exclude<Moving, Fact<'transfer'>>,
  sign: 1 | -1,
): Partial<AccountRow> {
  const { openStakes, openExposure } = state.get('account', fact.accountId);
  return {
    openStakes: openStakes + sign * totalStake(fact.bets),
    openExposure:
      openExposure + sign * exposureOf(state.rulesOf(state.get('round', fact.roundId)), fact.bets),
  };
}

function newBets(state: State, fact: Fact<'bets-placed' | 'solo-round'>): BetRow[] {
  const { roundId, tableId, accountId, at: placedAt } = fact;
  const { currency } = state.get('account', accountId);
  const { debitId } = fact.private;
  return fact.bets.map(({ id, type, amount }) => ({
    id,
    roundId,
    tableId,
    accountId,
    type,
    amount,
    currency,
    debitId,
    placedAt,
  }));
}

function settlements(
  fact: Fact<'bet-cancelled' | 'bets-settled' | 'solo-round'>,
  bets: LoggedSettledBet[],
): RowChange[] {
  const { tableId, accountId, at: settledAt } = fact;
  return bets.map(({ id: betId, type, outcome, payout, commission }, place) => {
    const id = fact.private.settlementIds[place] as string;
    const refundCause = outcome !== 'refund' ? null : fact.type === 'bet-cancelled' ? 'cancel' : 'void';
    return [
      'settlement',
      { id, betId, tableId, accountId, type, outcome, refundCause, payout, commission, settledAt },
    ];
  });
}

function finishedShoe(
  state: State,
  { shoeId, at: finishedAt, by: finishBy, reason: finishReason }: Fact<'shoe-finished' | 'shoe-abandoned'>,
  finishCause: FinishCause,
  seed: ShoeRow['seed'],
): RowChange {
  return update(state, 'shoe', shoeId, {
    status: 'finished',
    seed,
    finishedAt,
    finishCause,
    finishBy,
    finishReason,
  });
}

function newRound(
  state: State,
  { roundId, tableId, shoeId, number, rulesVersion }: Fact<'round-opened' | 'solo-round'>,
): RoundRow {
  const shoe = state.get('shoe', shoeId);
  return {
    id: roundId,
    tableId,
    shoeId,
    accountId: null,
    number,
    rulesVersion,
    status: 'open',
    lastInShoe: isLastRound(shoe, shoe, number),
    openedAt: timeOfId(roundId),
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
  };
}

/** Frees the table. An account that cancelled all its bets has nothing to settle, so its wallet is told here. */
function finishedRound(
  state: State,
  at: string,
  roundId: string,
  ending: Ending,
  currentShoeId: string | null,
): RowChange[] {
  const table = state.get('game_table', state.get('round', roundId).tableId);
  const goesOn = table.mode === 'timed' && table.status === 'open';
  const dueAt = goesOn ? secondsAfter(at, state.rulesOf(table).pauseSeconds) : null;
  const withoutBets = state
    .bettorsOf(roundId)
    .filter((accountId) => state.openBetsOf(roundId, accountId).length === 0);
  return [
    update(state, 'round', roundId, { finishedAt: at, clientSeed: '', ...ending } as Partial<RoundRow>),
    update(state, 'game_table', table.id, { currentShoeId, currentRoundId: null, dueAt }),
    ...withoutBets.flatMap((accountId) => closingCreditOf(at, state.betsOf(roundId, accountId), 0)),
  ];
}
