import { timeOfId } from '#casino';
import type { Fact, LiveRound, LiveShoe, LoggedBet, LoggedSettledBet, Replay } from '#audit-log';
import { totalStake } from '#baccarat';
import { isLastRound } from '#fair-shoe';
import type { ExpectedRow } from './row-kinds.js';

type AccountPart = Fact<'bets-placed' | 'bet-cancelled' | 'bets-settled' | 'solo-round'>;

/** What a fact ends. The replay forgets these, so they are taken from it just before the fact is applied. */
export interface InPlay {
  shoe?: LiveShoe;
  round?: LiveRound;
}

/** The rows that a fact has made final. */
export function rowsOfFact(fact: Fact, replay: Replay, { shoe, round }: InPlay): ExpectedRow[] {
  const { at: createdAt } = fact;
  switch (fact.type) {
    case 'account-status':
    case 'table-status': {
      const { before, after, by, reason } = fact;
      const [accountId, tableId] =
        fact.type === 'table-status' ? [null, fact.tableId] : [fact.accountId, null];
      return [['status_change', { createdAt, accountId, tableId, before, after, by, reason }]];
    }
    case 'table-rules': {
      const { tableId, rulesVersion: version, rules, by, reason } = fact;
      return [['rule_version', { tableId, version, rules, by, reason, createdAt }]];
    }
    case 'transfer':
      return ledgerRows(fact);
    case 'shoe-finished':
      return [shoeRow(shoe as LiveShoe, fact.rounds, fact)];
    case 'bets-placed':
      return [...betRows(fact, replay), ...ledgerRows(fact)];
    case 'bet-cancelled':
    case 'bets-settled':
      return [...settlementRows(fact), ...ledgerRows(fact)];
    case 'round-finished':
      return [roundRow((round as LiveRound).opened, (shoe as LiveShoe).isPlayedOut, fact)];
    case 'solo-round': {
      const row = roundRow(fact, (shoe as LiveShoe).isPlayedOut, fact);
      return [row, ...betRows(fact, replay), ...settlementRows(fact), ...ledgerRows(fact)];
    }
    default:
      return [];
  }
}

/** The rows that can still change, as they must stand after the last fact. */
export function* rowsAtEnd({ accounts, tables, shoes, rounds }: Replay): Generator<ExpectedRow> {
  const openStakes = new Map<string, number>();
  const openRounds = new Map<string, Fact<'round-opened'>>();
  for (const { opened, held, end } of rounds.live.values()) {
    for (const [id, bets] of held) openStakes.set(id, (openStakes.get(id) ?? 0) + totalStake(bets));
    if (!end) openRounds.set(opened.shoeId, opened);
  }

  for (const [id, { opened, currency, status, balance, sequence: ledgerSequence }] of accounts.known) {
    const standing = { status, balance, ledgerSequence, openStakes: openStakes.get(id) ?? 0 };
    yield ['account', { id, currency, wallet: opened?.wallet, createdAt: opened?.at, ...standing }];
  }
  const sharedShoes = new Map<string, string>();
  for (const shoe of shoes.live.values()) {
    const opened = openRounds.get(shoe.id);
    if (shoe.accountId === null) sharedShoes.set(shoe.tableId, shoe.id);
    if (opened) yield roundRow(opened, isLastRound(shoe, shoe.state, opened.number));
    yield shoeRow(shoe, opened?.number ?? shoe.rounds);
  }
  for (const [id, { game, mode, currency, newestVersion: rulesVersion }] of tables.known) {
    const currentShoeId = sharedShoes.get(id) ?? null;
    const currentRoundId = rounds.live.get(id)?.opened.roundId ?? null;
    const status = tables.statuses.get(id);
    yield ['game_table', { id, game, mode, currency, rulesVersion, status, currentShoeId, currentRoundId }];
  }
}

function shoeRow(shoe: LiveShoe, rounds: number, end?: Fact<'shoe-finished'>): ExpectedRow {
  const { id, tableId, accountId, decks, reshuffle, cutCard, burn, commitment, burnCard, state } = shoe;
  const start = { id, tableId, accountId, decks, reshuffle, cutCard, burn, commitment, burnCard };
  const finish = {
    status: end ? 'finished' : 'active',
    seed: end?.seed ?? null,
    finishedAt: end?.at ?? null,
    finishCause: end?.cause ?? null,
    finishBy: end?.by ?? null,
    finishReason: end?.reason ?? null,
  };
  return ['shoe', { ...start, createdAt: shoe.startedAt, rounds, ...state, ...finish }];
}

function roundRow(
  start: Fact<'round-opened' | 'solo-round'>,
  lastInShoe: boolean,
  end?: Fact<'round-finished' | 'solo-round'>,
): ExpectedRow {
  const isSolo = start.type === 'solo-round';
  const voided = end?.type === 'round-finished' && end.voidCause ? end : undefined;
  const columns = {
    id: start.roundId,
    tableId: start.tableId,
    shoeId: start.shoeId,
    accountId: isSolo ? start.accountId : null,
    number: start.number,
    rulesVersion: start.rulesVersion,
    lastInShoe,
    openedAt: timeOfId(start.roundId),
    closesAt: isSolo ? null : start.closesAt,
    status: voided ? 'void' : end ? 'settled' : 'open',
    finishedAt: end?.at ?? null,
    cards: end?.cards?.join(' ') ?? null,
    winner: end?.winner ?? null,
    key: end?.key ?? null,
    clientSeed: isSolo ? start.clientSeed : end ? '' : null,
    voidCause: voided?.voidCause ?? null,
    voidBy: voided?.by ?? null,
    voidReason: voided?.reason ?? null,
  };
  return ['round', columns];
}

function betRows(
  { bets, roundId, tableId, accountId, at: placedAt }: AccountPart,
  { tables }: Replay,
): ExpectedRow[] {
  const { currency } = tables.get(tableId);
  return bets.map(({ id, type, amount }) => [
    'bet',
    { id, roundId, tableId, accountId, type, amount, currency, placedAt },
  ]);
}

function settlementRows(fact: Fact<'bet-cancelled' | 'bets-settled' | 'solo-round'>): ExpectedRow[] {
  const { tableId, accountId, at: settledAt } = fact;
  const refunded = (bet: LoggedBet): LoggedSettledBet => ({
    ...bet,
    outcome: 'refund',
    payout: bet.amount,
    commission: 0,
  });
  const isCancel = fact.type === 'bet-cancelled';
  return (isCancel ? fact.bets.map(refunded) : fact.bets).map(
    ({ id: betId, type, outcome, payout, commission }) => {
      const refundCause = isCancel ? 'cancel' : outcome === 'refund' ? 'void' : null;
      // A settlement's id is not logged, but lists find a period by the time in it.
      const times = { settledAt, timeOfId: settledAt };
      return [
        'settlement',
        { betId, tableId, accountId, type, outcome, refundCause, payout, commission, ...times },
      ];
    },
  );
}

function ledgerRows(fact: AccountPart | Fact<'transfer'>): ExpectedRow[] {
  const { accountId, at: createdAt } = fact;
  const { reference = null, reason = null } = fact.type === 'transfer' ? fact : {};
  const roundId = fact.type === 'transfer' ? null : fact.roundId;
  return fact.ledger.map(({ id, sequence, kind, amount, balanceAfter }) => {
    const notes = { roundId, reference, reason, by: kind === 'payout' ? null : (fact.by ?? null) };
    return ['ledger_entry', { accountId, sequence, id, kind, amount, balanceAfter, ...notes, createdAt }];
  });
}
