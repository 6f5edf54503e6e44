import type { Rules } from '#baccarat';
import { notFound, type RuleVersionRow } from '#casino';
import type { Reader } from '../auth/reader.js';
import { isCallerId } from '../http/fields.js';
import { byTimeAndId, type Page, type PageQuery, Paging } from '../http/paging.js';
import { type RuleVersion, type Table, type TableQuery, toRuleVersion } from './table.dto.js';
import { toTable } from './to-table.js';

const RULES = `
  SELECT "tableId", rules
  FROM unnest($1::text[], $2::integer[]) wanted ("tableId", version) JOIN rule_version USING ("tableId", version)`;

export async function readRuleVersion(
  reader: Reader,
  tableId: string,
  version: number,
): Promise<RuleVersion> {
  const row = await reader.first('rule_version', { tableId, version });
  if (!row) throw notFound(`version ${version} of the rules of table`, tableId);
  return toRuleVersion(row);
}

export async function readTable(reader: Reader, id: string): Promise<Table> {
  const row = await reader.get('game_table', { id });
  return toTable(row, (await readRuleVersion(reader, id, row.rulesVersion)).rules);
}

export async function listTables(reader: Reader, query: TableQuery): Promise<Page<Table>> {
  const { status, mode, game, currency } = query;
  const paging = new Paging(query);
  const { where, ...window } = paging.byTime(isCallerId);
  const rows = await reader.many('game_table', {
    where: { ...where, status, mode, game, currency },
    ...window,
  });

  const [ids, versions] = [rows.map(({ id }) => id), rows.map(({ rulesVersion }) => rulesVersion)];
  const current = await reader.sql<Pick<RuleVersionRow, 'tableId' | 'rules'>>(RULES, ids, versions);
  const rulesByTable = new Map(current.map(({ tableId, rules }) => [tableId, rules]));
  return paging.page(
    rows.map((row) => toTable(row, rulesByTable.get(row.id) as Rules)),
    byTimeAndId,
  );
}

export async function listRuleVersions(
  reader: Reader,
  tableId: string,
  query: PageQuery,
): Promise<Page<RuleVersion>> {
  const paging = new Paging(query);
  await reader.get('game_table', { id: tableId });
  const rows = await reader.many('rule_version', {
    where: { tableId, version: paging.numberRange(), createdAt: paging.period },
    orderBy: { version: paging.order },
    take: paging.take,
  });
  return paging.page(rows.map(toRuleVersion), ({ version }) => version);
}
