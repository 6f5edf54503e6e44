import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { canonicalize } from 'json-canonicalize';
import { oddsOf, type Rules, warningsOf, withDefaults } from '#baccarat';
import {
  changeTable,
  createTable,
  notFound,
  proposeRules,
  Refusal,
  type RuleVersionRow,
  sortedBrandIds,
  type State,
} from '#casino';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import { isChosenId } from '../http/fields.js';
import { byTimeAndId, type Page, PageQuery, Paging } from '../http/paging.js';
import { ShoeSweeper } from '../shoes/shoe-sweeper.js';
import { Writer } from '../writes/writer.js';
import {
  type NewTable,
  Odds,
  RuleVersion,
  type Table,
  type TableChange,
  TableQuery,
  toRuleVersion,
} from './table.dto.js';
import { asSeenByBrand, toTable } from './to-table.js';
import { warmOdds, warmStoredOdds } from './warm-odds.js';

const SWEEP_WAIT_MS = 2000;

const RULES_BY_VERSION = `
  SELECT "tableId", rules
  FROM unnest($1::text[], $2::integer[]) wanted ("tableId", version) JOIN rule_version USING ("tableId", version)`;

function tableIn(state: State, id: string): Table {
  const table = state.get('game_table', id);
  return toTable(table, state.rulesOf(table));
}

/** Only the house's keys see all of a table's brands. */
async function asSeenByCaller(reader: Reader, tables: Table[]): Promise<Table[]> {
  const brandId = tables.some(({ brandIds }) => brandIds) ? await reader.brandOfCaller() : undefined;
  return brandId === undefined ? tables : tables.map((table) => asSeenByBrand(table, brandId));
}

@Injectable()
export class TablesService implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly sweeper: ShoeSweeper,
  ) {}

  onModuleInit(): Promise<void> {
    return warmStoredOdds(this.database.query);
  }

  create(wanted: NewTable, caller: Caller | null): Promise<Table> {
    const { id, game, mode, currency, name = id } = wanted;
    const rules = proposeRules(wanted, wanted.rules);
    if (rules instanceof Refusal) throw rules;
    warmOdds(rules);
    const brandIds = sortedBrandIds(wanted.brandIds ?? null);
    // The fingerprint leaves this rule's default out, so that it equals those that versions 0.1.0 and 0.2.0 stored.
    const { sideBetsUntilRound = null }: Partial<Rules> = wanted.rules ?? {};
    return this.writer.execute<Table>(
      createTable({ tableId: id, game, mode, currency, name, rules, brandIds }),
      caller,
      {
        fingerprint: [
          'create-table',
          id,
          game,
          mode,
          currency,
          name,
          canonicalize({ ...rules, sideBetsUntilRound }),
          ...(brandIds ? [brandIds] : []),
        ],
        toResponse: ({ state }) => tableIn(state, id),
        // A stored response may lack the brands, the warnings and the newer rules.
        fromStoredResponse: (stored: Table) => ({
          ...stored,
          brandIds: stored.brandIds ?? null,
          rules: withDefaults(stored.rules),
          warnings: warningsOf(stored.rules),
        }),
      },
    );
  }

  async change(id: string, change: TableChange, caller: Caller | null): Promise<Table> {
    const before = await this.get(Reader.of(this.database, null), id);
    const rules = proposeRules(before, change.rules, before.rules);
    if (!(rules instanceof Refusal)) warmOdds(rules);
    const table = await this.writer.execute(changeTable(id, change), caller, {
      toResponse: ({ state }) => tableIn(state, id),
    });
    if (table.mode === 'solo') {
      // An outdated shoe deals no more rounds. If this sweep misses one, the sweeper's loop finishes it later.
      await Promise.race([
        this.sweeper.sweep(id).catch(() => false),
        sleep(SWEEP_WAIT_MS, null, { ref: false }),
      ]);
    }
    return table;
  }

  async list(reader: Reader, query: TableQuery): Promise<Page<Table>> {
    const { status, mode, game, currency } = query;
    const paging = new Paging(query);
    const { where, ...window } = paging.byTime(isChosenId);
    const rows = await reader.many('game_table', {
      where: { ...where, status, mode, game, currency },
      ...window,
    });

    const [ids, versions] = [rows.map(({ id }) => id), rows.map(({ rulesVersion }) => rulesVersion)];
    const current = await reader.sql<Pick<RuleVersionRow, 'tableId' | 'rules'>>(
      RULES_BY_VERSION,
      ids,
      versions,
    );
    const rulesByTable = new Map(current.map(({ tableId, rules }) => [tableId, rules]));
    const tables = rows.map((row) => toTable(row, rulesByTable.get(row.id) as Rules));
    return paging.page(await asSeenByCaller(reader, tables), byTimeAndId);
  }

  async get(reader: Reader, id: string): Promise<Table> {
    const row = await reader.get('game_table', { id });
    const { rules } = await this.getRuleVersion(reader, id, row.rulesVersion);
    return (await asSeenByCaller(reader, [toTable(row, rules)]))[0] as Table;
  }

  async listRuleVersions(reader: Reader, tableId: string, query: PageQuery): Promise<Page<RuleVersion>> {
    const paging = new Paging(query);
    await reader.checkKnowsTable(tableId);
    const rows = await reader.many('rule_version', {
      where: { tableId, version: paging.numberRange(), createdAt: paging.period },
      orderBy: { version: paging.order },
      take: paging.take,
    });
    return paging.page(rows.map(toRuleVersion), ({ version }) => version);
  }

  async getRuleVersion(reader: Reader, tableId: string, version: number): Promise<RuleVersion> {
    const row = await reader.first('rule_version', { tableId, version });
    if (!row) throw notFound(`version ${version} of the rules of table`, tableId);
    return toRuleVersion(row);
  }

  async getOdds(reader: Reader, id: string): Promise<Odds> {
    return { bets: oddsOf((await this.get(reader, id)).rules) };
  }
}
