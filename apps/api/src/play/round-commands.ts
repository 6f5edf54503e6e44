import { notFound, Refusal, type RoundRow } from '#casino';
import { type Round, toRound } from '../history/round.dto.js';
import type { SeedVault } from '../store/seed-vault.js';
import type { Command } from '../store/command.js';
import { rulesOfRound } from './bet-steps.js';
import { dealSharedRound, openRoundOf, openSharedRound, voidSharedRound } from './shared-round-steps.js';
import { checkOpen, wrongMode } from './table-steps.js';

type RoundPlace = Pick<RoundRow, 'id' | 'tableId'>;

const finishedAlready = ({ status }: RoundRow): Refusal =>
  new Refusal('round-finished', `This round is ${status} already. Read it to see how it ended.`);

export function openRound(vault: SeedVault, tableId: string): Command<Round> {
  return {
    request: ['open-round', tableId],
    needs: { tableId, locks: 'table' },
    decide(draft) {
      const table = draft.find('game_table', tableId);
      if (!table) return notFound('table', tableId);
      const refusal = table.mode === 'dealer' ? checkOpen(table) : wrongMode(table);
      if (refusal) return refusal;
      if (table.currentRoundId) {
        return new Refusal(
          'round-open',
          `Round ${table.currentRoundId} is still open. Deal or void it first.`,
        );
      }
      return toRound(openSharedRound(draft, vault, table));
    },
  };
}

export function dealRound(vault: SeedVault, { id, tableId }: RoundPlace): Command<Round> {
  return {
    request: ['deal-round', id],
    needs: { tableId, locks: 'bettors', roundId: id },
    decide(draft) {
      const table = draft.get('game_table', tableId);
      if (table.mode !== 'dealer') return wrongMode(table);
      const round = draft.get('round', id);
      return round.status === 'open' ? toRound(dealSharedRound(draft, vault, round)) : finishedAlready(round);
    },
  };
}

export function voidRound(vault: SeedVault, { id, tableId }: RoundPlace, reason: string): Command<Round> {
  return {
    request: ['void-round', id, reason],
    needs: { tableId, locks: 'bettors', roundId: id },
    decide(draft) {
      const round = draft.get('round', id);
      if (round.status !== 'open') return finishedAlready(round);
      return toRound(voidSharedRound(draft, vault, round, { cause: 'operator', by: draft.by, reason }));
    },
  };
}

/**
 * Takes a table's next step by the clock, if it is still due once the table is locked: instances may race
 * for it. Answers the round that it finished, if any.
 */
export function advanceTable(vault: SeedVault, tableId: string): Command<RoundRow | null> {
  const isDue = (dueAt: string | null, now: string): boolean => dueAt !== null && dueAt <= now;
  return {
    request: ['advance-table', tableId],
    needs: { tableId, locks: 'bettors' },
    decide(draft) {
      const table = draft.get('game_table', tableId);
      if (!isDue(table.dueAt, draft.now)) return null;

      const open = openRoundOf(draft, table);
      if (open && table.mode === 'dealer') {
        const reason = `It was not dealt within ${rulesOfRound(draft, open).voidAfterSeconds} seconds.`;
        return voidSharedRound(draft, vault, open, { cause: 'timeout', by: null, reason });
      }
      const dealt = open ? dealSharedRound(draft, vault, open) : null;
      const after = draft.get('game_table', tableId);
      if (isDue(after.dueAt, draft.now)) openSharedRound(draft, vault, after);
      return dealt;
    },
  };
}
