import { isDeepStrictEqual } from 'node:util';
import type { Query } from '#api/database/query';
import { isUuid } from '#api/http/fields';
import type { PartPlan } from '../manifest.js';
import { selectCallsById } from '../rows/select-rows.js';
import { type MovedCall, wrongCallError } from './row-digests.js';

/**
 * Throws unless the wallet confirmed each call after the part's period, and nothing else about it differs. Such a call
 * finished after the cut, so the database still has it. Only the time of its resolution by hand cannot be checked.
 */
export async function checkMovedCalls(query: Query, part: PartPlan, moved: MovedCall[]): Promise<void> {
  for (const { path, call } of moved) {
    const [stored] = isUuid(call.id) ? await selectCallsById(query, [call.id]) : [];
    const isConfirmedLater =
      stored?.status === 'confirmed' && stored.wasResolved && (stored.finishedAt ?? '') >= part.to;
    const asResolved = { ...stored, status: 'resolved', wasResolved: false, finishedAt: call.finishedAt };
    if (!isConfirmedLater || !isDeepStrictEqual(call, asResolved)) throw wrongCallError(path, call.id);
  }
}
