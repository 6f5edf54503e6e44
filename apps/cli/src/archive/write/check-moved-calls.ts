import { isDeepStrictEqual } from 'node:util';
import type { Query } from '#api/database/query';
import { isUuid } from '#api/http/fields';
import { selectCallsById } from '../rows/select-rows.js';
import type { PartToCompare } from './compare-part.js';
import { type MovedCall, wrongCallError } from './row-digests.js';

/**
 * Throws unless the wallet has confirmed each call since it was resolved by hand, and nothing else about it differs. Its
 * status no longer matches the copy's, so this part cannot have deleted it. The time of the resolution is not checked.
 */
export async function checkMovedCalls(
  query: Query,
  { part, isListed }: Pick<PartToCompare, 'part' | 'isListed'>,
  moved: MovedCall[],
): Promise<void> {
  // A clock that was set back can date the confirmation earlier. That must not block a part whose files cannot be replaced.
  const earliest = isListed ? '' : part.to;
  for (const { path, call } of moved) {
    const [stored] = isUuid(call.id) ? await selectCallsById(query, [call.id]) : [];
    const isConfirmedSince = stored?.wasResolved === true && (stored.finishedAt ?? '') >= earliest;
    const asResolved = { ...stored, status: 'resolved', wasResolved: false, finishedAt: call.finishedAt };
    if (!isConfirmedSince || !isDeepStrictEqual(call, asResolved)) throw wrongCallError(path, call.id);
  }
}
