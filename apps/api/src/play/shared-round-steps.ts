import type { Coup } from '#baccarat';
import {
  type OpenRound,
  Refusal,
  type RoundRow,
  type SettledRound,
  type TableRow,
  type VoidRound,
} from '#casino';
import { type RoundVoid, toRound } from '../history/round.dto.js';
import type { SeedVault } from '../store/seed-vault.js';
import { currentRules } from '../tables/rule-versions.js';
import type { Draft, LoadedBet } from '../store/draft.js';
import { closeInWallet, settleBets, stillOpen } from './bet-steps.js';
import { beginRound, dealCards, endShoeIfDone, placeOf } from './round-steps.js';
import { beginShoe } from './shoe-steps.js';
import { announce } from './table-steps.js';

/** The database's clock decides, however late the deal is. */
export function checkBettingOpen({ now }: Draft, { status, closesAt }: RoundRow): Refusal | undefined {
  if (status === 'open' && (closesAt === null || now < closesAt)) return undefined;
  return new Refusal('betting-closed', 'This round takes no more bets or cancels. Wait for the next.');
}

export function openSharedRound(draft: Draft, vault: SeedVault, table: TableRow): OpenRound {
  const { bettingSeconds, voidAfterSeconds } = currentRules(draft, table);
  const shoeId = table.currentShoeId ?? beginShoe(draft, vault, table, null).id;
  const closesAt = table.mode === 'timed' ? draft.secondsFromNow(bettingSeconds) : null;
  const round = beginRound(draft, shoeId, draft.newId(), closesAt);

  const dueAt = closesAt ?? draft.secondsFromNow(voidAfterSeconds);
  draft.update('game_table', table.id, { currentRoundId: round.id, dueAt });
  draft.record('round-opened', { ...placeOf(round), closesAt, by: draft.by });
  announce(draft, table.id, 'round-opened', toRound(round));
  return round;
}

export function dealSharedRound(draft: Draft, vault: SeedVault, open: OpenRound): SettledRound {
  // Were bettors to give a seed, whoever knew the key could bet last and pick the result.
  const { round, coup, cards } = dealCards(draft, vault, open, '');
  const betCount = stillOpen(draft.betsOf(round.id)).length;
  const ending = { cards, winner: coup.winner, voidCause: null, by: draft.by, reason: null };
  draft.record('round-finished', { ...placeOf(round), key: round.key, ...ending, betCount });
  closeRound(draft, vault, round, coup);
  return round;
}

/** Reveals the key, so that anyone can see what would have come, and takes no cards. */
export function voidSharedRound(
  draft: Draft,
  vault: SeedVault,
  open: OpenRound,
  { cause, by, reason }: RoundVoid,
): VoidRound {
  const key = vault.keyOf(draft.get('shoe', open.shoeId), open.number);
  const voided = {
    finishedAt: draft.now,
    key,
    clientSeed: '',
    voidCause: cause,
    voidBy: by,
    voidReason: reason,
  };
  const round = draft.put('round', { ...open, ...voided, status: 'void' });
  const betCount = stillOpen(draft.betsOf(round.id)).length;
  const ending = { cards: null, winner: null, voidCause: cause, by, reason };
  draft.record('round-finished', { ...placeOf(round), key, ...ending, betCount });
  closeRound(draft, vault, round, 'void');
  return round;
}

function closeRound(draft: Draft, vault: SeedVault, round: RoundRow, ending: Coup | 'void'): void {
  const { id: roundId, tableId } = round;
  for (const [accountId, bets] of groupByAccount(draft.betsOf(roundId))) {
    const { logged, ledger, total } = settleBets(draft, round, accountId, stillOpen(bets), ending);
    if (logged.length > 0)
      draft.record('bets-settled', { roundId, tableId, accountId, bets: logged, ledger });
    closeInWallet(draft, bets, total);
  }

  const table = draft.get('game_table', tableId);
  const goesOn = table.mode === 'timed' && table.status === 'open';
  const dueAt = goesOn ? draft.secondsFromNow(currentRules(draft, table).pauseSeconds) : null;
  draft.update('game_table', tableId, { currentRoundId: null, dueAt });
  announce(draft, tableId, ending === 'void' ? 'round-voided' : 'round-settled', toRound(round));
  endShoeIfDone(draft, vault, round);
}

function groupByAccount(bets: LoadedBet[]): Map<string, LoadedBet[]> {
  const groups = new Map<string, LoadedBet[]>();
  for (const bet of bets) groups.set(bet.accountId, [...(groups.get(bet.accountId) ?? []), bet]);
  return groups;
}

export function openRoundOf(draft: Draft, { currentRoundId }: TableRow): OpenRound | undefined {
  const round = currentRoundId === null ? undefined : draft.get('round', currentRoundId);
  return round?.status === 'open' ? round : undefined;
}
