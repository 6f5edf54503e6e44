import { haveSameShoeSettings, shoeSettingsOf } from '#baccarat';
import { LAST_ROUND, SCHEME, startShoe } from '#fair-shoe';
import { nodeHashes } from '#fair-shoe/node-hashes';
import type { ShoeRow, TableRow } from '#casino';
import type { SeedVault } from '../store/seed-vault.js';
import { type ShoeFinish, toShoe } from '../history/shoe.dto.js';
import { currentRules } from '../tables/rule-versions.js';
import type { Draft } from '../store/draft.js';
import { announce } from './table-steps.js';

export const PLAYED_OUT: ShoeFinish = { cause: 'played-out', by: null, reason: null };

/** With no account, the shoe is a shared table's. */
export function beginShoe(
  draft: Draft,
  vault: SeedVault,
  table: TableRow,
  accountId: string | null,
): ShoeRow {
  const id = draft.newId();
  const tableId = table.id;
  const settings = shoeSettingsOf(currentRules(draft, table));
  const { commitment, sealedSeed } = vault.create(id);
  const { state, burnCard } = startShoe(nodeHashes, settings, commitment);
  const published = { tableId, accountId, ...settings, commitment, burnCard };

  const shoe = draft.put('shoe', {
    id,
    ...published,
    ...state,
    status: 'active',
    sealedSeed,
    seed: null,
    rounds: 0,
    createdAt: draft.now,
    lastPlayedAt: draft.now,
    finishedAt: null,
    finishCause: null,
    finishBy: null,
    finishReason: null,
  });
  draft.record('shoe-started', { shoeId: id, scheme: SCHEME, ...published });
  if (accountId === null) {
    draft.update('game_table', tableId, { currentShoeId: id });
    announce(draft, tableId, 'shoe-started', toShoe(shoe));
  }
  return shoe;
}

/** Publishes the seed. */
export function endShoe(
  draft: Draft,
  vault: SeedVault,
  shoeId: string,
  { cause, by, reason }: ShoeFinish,
): ShoeRow {
  const seed = vault.keyOf(draft.get('shoe', shoeId), LAST_ROUND);
  const finish = { finishedAt: draft.now, finishCause: cause, finishBy: by, finishReason: reason };
  const shoe = draft.update('shoe', shoeId, { status: 'finished', seed, ...finish });

  const { tableId, accountId, rounds } = shoe;
  draft.record('shoe-finished', { shoeId, tableId, accountId, seed, rounds, cause, by, reason });
  if (accountId === null) {
    draft.update('game_table', tableId, { currentShoeId: null });
    announce(draft, tableId, 'shoe-finished', toShoe(shoe));
  }
  return shoe;
}

/** Why an active shoe may deal no further round, if a change of its table is the reason. */
export function outdatedBy(draft: Draft, shoe: ShoeRow): ShoeFinish | undefined {
  const table = draft.get('game_table', shoe.tableId);
  if (table.status === 'closed')
    return { cause: 'operator', by: table.closedBy, reason: 'The table was closed.' };
  // The house edge was checked for the new settings only.
  const { rules, by, reason } = draft.ruleVersion(table.id, table.rulesVersion);
  return haveSameShoeSettings(shoe, rules) ? undefined : { cause: 'rules', by, reason };
}

export function endShoeIfOutdated(draft: Draft, vault: SeedVault, shoeId: string): void {
  const finish = outdatedBy(draft, draft.get('shoe', shoeId));
  if (finish) endShoe(draft, vault, shoeId, finish);
}
