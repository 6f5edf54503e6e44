import type { AccountRow } from '#casino';
import type { Reader } from '../auth/reader.js';
import { isCallerId } from '../http/fields.js';
import { byTimeAndId, type Page, Paging } from '../http/paging.js';
import type { AccountQuery } from './account.dto.js';

export async function listAccounts(reader: Reader, query: AccountQuery): Promise<Page<AccountRow>> {
  const paging = new Paging(query);
  const { where, ...window } = paging.byTime(isCallerId);
  const { status, externalId, brandId } = query;
  const rows = await reader.many('account', { where: { ...where, status, externalId, brandId }, ...window });
  return paging.page(rows, byTimeAndId);
}
