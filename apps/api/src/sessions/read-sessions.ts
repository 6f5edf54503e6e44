import { notFound, type SessionRow } from '#casino';
import { brandOf } from '../auth/caller.js';
import type { Reader } from '../auth/reader.js';
import { accountFilter } from '../auth/row-visibility.js';
import { byId, type Page, Paging } from '../http/paging.js';
import type { SessionQuery } from './session.dto.js';

/** A session's token sees no other session of its account. */
const ownSessionOf = ({ caller }: Reader): string | undefined =>
  caller?.role === 'account' ? caller.sessionId : undefined;

export async function readSession(reader: Reader, id: string): Promise<SessionRow> {
  if ((ownSessionOf(reader) ?? id) !== id) throw notFound('session', id);
  return reader.get('session', { id });
}

export async function listSessions(reader: Reader, query: SessionQuery): Promise<Page<SessionRow>> {
  const paging = new Paging(query);
  const accountId = accountFilter(reader.caller, query.accountId);
  const { where, ...window } = paging.byId({ accountId, brandId: query.brandId ?? brandOf(reader.caller) });
  const rows = await reader.many('session', {
    where: { AND: [where, { id: ownSessionOf(reader) }] },
    ...window,
  });
  return paging.page(rows, byId);
}
