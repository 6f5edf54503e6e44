import type { Rules } from '#baccarat';
import type { Prisma } from '../store/database.js';
import { plain } from '../store/plain.js';
import { notFound, type RuleVersionRow, type TableRow } from '#casino';
import { isCallerId } from '../platform/http/fields.js';
import { byTimeAndId, type Page, type PageQuery, Paging } from '../platform/http/paging.js';
import { type RuleVersion, type Table, type TableQuery, toRuleVersion, toTable } from './table.dto.js';

export async function readTableRow(prisma: Prisma, id: string): Promise<TableRow> {
  const row = await prisma.table.findUnique({ where: { id } });
  if (!row) throw notFound('table', id);
  return plain(row);
}

export async function readRuleVersion(
  prisma: Prisma,
  tableId: string,
  version: number,
): Promise<RuleVersion> {
  const row = await prisma.ruleVersion.findUnique({ where: { tableId_version: { tableId, version } } });
  if (!row) throw notFound(`version ${version} of the rules of table`, tableId);
  return toRuleVersion(plain(row));
}

export async function readTable(prisma: Prisma, id: string): Promise<Table> {
  const row = await readTableRow(prisma, id);
  return toTable(row, (await readRuleVersion(prisma, id, row.rulesVersion)).rules);
}

export async function isSharedTable(prisma: Prisma, id: string | undefined): Promise<boolean> {
  return id !== undefined && (await prisma.table.count({ where: { id, mode: { not: 'solo' } } })) > 0;
}

export async function listTables(prisma: Prisma, query: TableQuery): Promise<Page<Table>> {
  const { status, mode, game, currency } = query;
  const paging = new Paging(query);
  const { where, ...window } = paging.byTime(isCallerId);
  const rows = plain<TableRow[]>(
    await prisma.table.findMany({ where: { ...where, status, mode, game, currency }, ...window }),
  );

  const current = rows.map(({ id, rulesVersion }) => ({ tableId: id, version: rulesVersion }));
  const versions = plain<RuleVersionRow[]>(await prisma.ruleVersion.findMany({ where: { OR: current } }));
  const rulesByTable = new Map(versions.map(({ tableId, rules }) => [tableId, rules]));
  return paging.page(
    rows.map((row) => toTable(row, rulesByTable.get(row.id) as Rules)),
    byTimeAndId,
  );
}

export async function listRuleVersions(
  prisma: Prisma,
  tableId: string,
  query: PageQuery,
): Promise<Page<RuleVersion>> {
  const paging = new Paging(query);
  await readTableRow(prisma, tableId);
  const rows = await prisma.ruleVersion.findMany({
    where: { tableId, version: paging.numberRange(), createdAt: paging.period },
    orderBy: { version: paging.order },
    take: paging.take,
  });
  return paging.page(plain<RuleVersionRow[]>(rows).map(toRuleVersion), ({ version }) => version);
}
