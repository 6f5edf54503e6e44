import type { SeedVault } from '../store/seed-vault.js';
import type { Command } from '../store/command.js';
import { openRoundOf, voidSharedRound } from './shared-round-steps.js';
import type { ShoePlace } from './shoe-commands.js';
import { endShoe } from './shoe-steps.js';

/** Retires a shoe whose next keys may have been seen, and voids its open round. Answers whether it had one. */
export function retireExposedShoe(
  vault: SeedVault,
  { id, tableId, accountId }: ShoePlace,
  reason: string,
): Command<boolean> {
  const ending = { cause: 'recovery', by: null, reason } as const;
  return {
    request: ['retire-exposed-shoe', id],
    needs: accountId === null ? { shoeId: id, tableId, locks: 'bettors' } : { shoeId: id, accountId },
    isRecovery: true,
    decide(draft) {
      const open = accountId === null ? openRoundOf(draft, draft.get('game_table', tableId)) : undefined;
      if (open) voidSharedRound(draft, vault, open, ending);
      if (draft.get('shoe', id).status === 'active') endShoe(draft, vault, id, ending);
      return open !== undefined;
    },
  };
}
