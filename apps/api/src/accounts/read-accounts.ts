import type { Prisma } from '../store/database.js';
import { plain } from '../store/plain.js';
import { type AccountRow, notFound } from '#casino';
import { accountOf, type Caller, maySee } from '../platform/access/caller.js';
import { isCallerId } from '../platform/http/fields.js';
import { byId, byTimeAndId, type Page, type PageQuery, Paging } from '../platform/http/paging.js';
import type { AccountQuery } from './account.dto.js';
import type { LedgerEntry, LedgerEntryPath } from './ledger.dto.js';

export async function readAccount(prisma: Prisma, caller: Caller, id: string): Promise<AccountRow> {
  const row = maySee(caller, id) ? await prisma.account.findUnique({ where: { id } }) : null;
  if (!row) throw notFound('account', id);
  return plain(row);
}

export async function listAccounts(
  prisma: Prisma,
  caller: Caller,
  query: AccountQuery,
): Promise<Page<AccountRow>> {
  const paging = new Paging(query);
  const { where, ...window } = paging.byTime(isCallerId);
  const rows = await prisma.account.findMany({
    where: { ...where, id: accountOf(caller), status: query.status },
    ...window,
  });
  return paging.page(plain<AccountRow[]>(rows), byTimeAndId);
}

export async function listLedger(
  prisma: Prisma,
  caller: Caller,
  accountId: string,
  query: PageQuery,
): Promise<Page<LedgerEntry>> {
  const paging = new Paging(query);
  await readAccount(prisma, caller, accountId);
  const rows = await prisma.ledgerEntry.findMany({
    where: { accountId, id: paging.idRange() },
    orderBy: { id: paging.order },
    take: paging.take,
  });
  return paging.page(plain<LedgerEntry[]>(rows), byId);
}

export async function readLedgerEntry(
  prisma: Prisma,
  caller: Caller,
  { id, entryId }: LedgerEntryPath,
): Promise<LedgerEntry> {
  const where = { accountId_id: { accountId: id, id: entryId } };
  const row = maySee(caller, id) ? await prisma.ledgerEntry.findUnique({ where }) : null;
  if (!row) throw notFound('ledger entry', entryId);
  return plain(row);
}
