import { notFound, Refusal, type ShoeRow } from '#casino';
import type { SeedVault } from '../store/seed-vault.js';
import { type Shoe, type ShoeFinish, toShoe } from '../history/shoe.dto.js';
import type { Command, Needs } from '../store/command.js';
import type { Draft } from '../store/draft.js';
import { beginShoe, endShoe, outdatedBy } from './shoe-steps.js';
import { checkSeat, wrongMode } from './table-steps.js';

export type ShoePlace = Pick<ShoeRow, 'id' | 'tableId' | 'accountId'>;

const needsOf = ({ id: shoeId, tableId, accountId }: ShoePlace): Needs =>
  accountId === null ? { shoeId, tableId, locks: 'table' } : { shoeId, accountId };

const askedFor = ({ by }: Draft, reason: string | null): ShoeFinish => ({
  cause: by === null ? 'bettor' : 'operator',
  by,
  reason,
});

export function startSoloShoe(vault: SeedVault, tableId: string, accountId: string): Command<Shoe> {
  return {
    request: ['start-shoe', tableId, accountId],
    needs: { tableId, accountId },
    decide(draft) {
      const table = draft.find('game_table', tableId);
      const account = draft.find('account', accountId);
      if (!table) return notFound('table', tableId);
      if (!account) return notFound('account', accountId);
      const refusal = table.mode === 'solo' ? checkSeat(table, account) : wrongMode(table);
      if (refusal) return refusal;

      const earlier = draft.activeShoeOf(tableId, accountId);
      if (earlier) {
        endShoe(
          draft,
          vault,
          earlier.id,
          outdatedBy(draft, earlier) ?? askedFor(draft, 'A new shoe was started.'),
        );
      }
      return toShoe(beginShoe(draft, vault, table, accountId));
    },
  };
}

export function finishShoe(vault: SeedVault, place: ShoePlace, reason: string | null): Command<Shoe> {
  return {
    request: ['finish-shoe', place.id, reason],
    needs: needsOf(place),
    decide(draft) {
      if (draft.get('shoe', place.id).status === 'finished') {
        return new Refusal('shoe-finished', 'This shoe is finished already. Read it to see its seed.');
      }
      const { currentRoundId } = draft.get('game_table', place.tableId);
      if (currentRoundId)
        return new Refusal('round-open', `Round ${currentRoundId} is open. Deal or void it first.`);
      return toShoe(endShoe(draft, vault, place.id, askedFor(draft, reason)));
    },
  };
}

/** Finishes a solo shoe that its table has outdated, or that has been idle. Answers whether it did. */
export function retireShoe(vault: SeedVault, place: ShoePlace, idleSeconds: number): Command<boolean> {
  return {
    request: ['retire-shoe', place.id],
    needs: needsOf(place),
    decide(draft) {
      const shoe = draft.get('shoe', place.id);
      if (shoe.status === 'finished') return false;
      const isIdle = shoe.lastPlayedAt <= draft.secondsFromNow(-idleSeconds);
      const idle: ShoeFinish = { cause: 'idle', by: null, reason: `No round for ${idleSeconds} seconds.` };
      const finish = outdatedBy(draft, shoe) ?? (isIdle ? idle : undefined);
      if (finish) endShoe(draft, vault, shoe.id, finish);
      return finish !== undefined;
    },
  };
}
