import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { notFound, type Rows } from '#casino';
import type { Prisma as Types } from '#prisma/client';
import { type ArchiveCut, readAtCut } from '../database/archive-cut.js';
import type { Database, Prisma } from '../database/database.js';
import { toPlain } from '../database/plain-rows.js';
import { accountOf, brandOf, type Caller } from './caller.js';
import {
  admitsOwnerSql,
  type HistoryOwner,
  historyOwnerOf,
  ownHistoryWhere,
  playedRoundWhere,
  tableThatMayHide,
} from './hidden-tables.js';
import { withVisibleRows, type ReadableTable, visibleRows } from './row-visibility.js';

/** For each table: its Prisma model, the noun that a refusal uses, and any related row of the same account to load. */
const MODELS = {
  account: { model: 'account', noun: 'account' },
  session: { model: 'session', noun: 'session' },
  currency: { model: 'currency', noun: 'currency' },
  brand: { model: 'brand', noun: 'brand' },
  api_key: { model: 'apiKey', noun: 'key' },
  ledger_entry: { model: 'ledgerEntry', noun: 'ledger entry' },
  game_table: { model: 'table', noun: 'table' },
  rule_version: { model: 'ruleVersion', noun: 'rule version' },
  shoe: { model: 'shoe', noun: 'shoe' },
  round: { model: 'round', noun: 'round' },
  bet: { model: 'bet', noun: 'bet', include: { settlement: true } },
  settlement: { model: 'settlement', noun: 'settlement', include: { bet: true } },
  wallet_transaction: { model: 'walletTransaction', noun: 'wallet transaction' },
} as const satisfies Record<ReadableTable, { model: keyof Prisma; noun: string; include?: object }>;

type Found = Rows & { bet: { settlement: Rows['settlement'] | null }; settlement: { bet: Rows['bet'] } };

/** A search has no `include` or `select`, because they would read other tables without a visibility check. */
type Search<Table extends ReadableTable> = Pick<
  Types.Args<Prisma[(typeof MODELS)[Table]['model']], 'findMany'>,
  'where' | 'orderBy' | 'take'
>;
type Where<Table extends ReadableTable> = Search<Table>['where'];

/** Reads the rows that one caller may see. The caller is null when the service reads for itself. */
export class Reader {
  private constructor(
    private readonly prisma: Prisma,
    readonly caller: Caller | null,
    /** The brand of the caller's key, or else the brand that the request filters by. */
    readonly brandId: string | undefined,
    private readonly replica: Prisma,
  ) {}

  /** Auditors read from the replica. A caller that can write reads from the primary, so that it sees its own writes. */
  static of({ prisma, replica }: Database, caller: Caller | null, brandId = brandOf(caller)): Reader {
    return new Reader(caller?.role === 'auditor' ? replica : prisma, caller, brandId, replica);
  }

  /** Returns a reader on the replica, where every export of a whole list runs. */
  forExport(): Reader {
    return new Reader(this.replica, this.caller, this.brandId, this.replica);
  }

  /** Returns a reader of every row, on the same server. */
  forService(): Reader {
    return new Reader(this.prisma, null, undefined, this.replica);
  }

  /** Runs a read of history under the archive's cut. The read runs again if the cut moves meanwhile. */
  atCut<Result>(read: (cut: ArchiveCut) => Promise<Result>): Promise<Result> {
    return readAtCut(this.prisma, read);
  }

  /**
   * Few rows belong to a hidden table. So the rows are read first, and read again with a narrower filter only if some
   * do. An account's own play then costs no further query.
   */
  async many<Table extends ReadableTable>(table: Table, search: Search<Table>): Promise<Found[Table][]> {
    const owner = historyOwnerOf(this.caller, this.brandId);
    const [filters, filteredIds] = [[] as object[], new Set<string>()];
    for (;;) {
      const where = filters.length > 0 ? { AND: [search.where ?? {}, ...filters] } : search.where;
      const rows = await this.findMany(table, { ...search, where });
      if (!owner) return rows;
      const tableIds = rows
        .flatMap((row) => tableThatMayHide(table, row) ?? [])
        .filter((id) => !filteredIds.has(id));
      const hiddenIds = tableIds.length > 0 ? await this.hiddenTableIds(owner) : [];
      if (!tableIds.some((id) => hiddenIds.includes(id))) return rows;

      // The filter of rule versions takes a search for each table, so it covers only the tables that were found.
      const ids = table === 'rule_version' ? hiddenIds.filter((id) => tableIds.includes(id)) : hiddenIds;
      filters.push(await this.filterWithout(table, ids, owner));
      for (const id of ids) filteredIds.add(id);
    }
  }

  async first<Table extends ReadableTable>(
    table: Table,
    where: Where<Table>,
  ): Promise<Found[Table] | undefined> {
    return (await this.many(table, { where, take: 1 }))[0];
  }

  /** A row that the caller may not see is refused like one that does not exist. */
  async get<Table extends ReadableTable>(
    table: Table,
    where: Where<Table> & { id: string },
  ): Promise<Found[Table]> {
    const row = await this.first(table, where);
    if (!row) throw notFound(MODELS[table].noun, where.id);
    return row;
  }

  /** Refuses with `not-found` if the caller is a brand's key and the account is not that brand's. */
  async checkBrandOwnsAccount(id: string): Promise<void> {
    if (brandOf(this.caller)) await this.get('account', { id });
  }

  /** Refuses with `not-found` unless the table is open to the caller, or the caller has played there. */
  async checkKnowsTable(tableId: string): Promise<void> {
    if (!(await this.first('rule_version', { tableId, version: 1 }))) throw notFound('table', tableId);
  }

  /** Returns the brand of a brand's key or of a token, null for an account of the house, and undefined for its keys. */
  async brandOfCaller(): Promise<string | null | undefined> {
    const id = accountOf(this.caller);
    if (id === undefined) return brandOf(this.caller);
    return (
      (await this.prisma.account.findUnique({ where: { id }, select: { brandId: true } }))?.brandId ?? null
    );
  }

  /** Returns the ids of the rounds that have a bet that matches `where`. */
  async roundsWithBets(where: Where<'bet'>, order: 'asc' | 'desc', take: number): Promise<string[]> {
    const orderBy = { roundId: order };
    const groups = await this.prisma.bet.groupBy({
      by: ['roundId'],
      where: this.restrictToVisible('bet', where),
      orderBy,
      take,
    });
    return groups.map(({ roundId }) => roundId);
  }

  /** Runs an SQL query in which each table has only the rows that the caller may see. */
  sql<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return this.prisma.$queryRawUnsafe<Row[]>(withVisibleRows(this.caller, text, this.brandId), ...values);
  }

  private async findMany<Table extends ReadableTable>(
    table: Table,
    search: { where?: object },
  ): Promise<Found[Table][]> {
    const { model, include }: { model: keyof Prisma; include?: object } = MODELS[table];
    const finder = this.prisma[model] as { findMany: (search: object) => Promise<object[]> };
    const rows = await finder.findMany({
      ...search,
      where: this.restrictToVisible(table, search.where),
      include,
    });
    return rows.map(toPlain) as Found[Table][];
  }

  private async hiddenTableIds(owner: HistoryOwner): Promise<string[]> {
    const rows = await this.prisma.$queryRawUnsafe<{ id: string }[]>(
      `SELECT id FROM game_table WHERE NOT ${admitsOwnerSql(owner)}`,
    );
    return rows.map(({ id }) => id);
  }

  /** Returns the filter that leaves out the rows of these hidden tables, except for the owner's history. */
  private async filterWithout(
    table: ReadableTable,
    hiddenIds: string[],
    owner: HistoryOwner,
  ): Promise<object> {
    if (table === 'game_table') return { id: { notIn: hiddenIds } };
    const history =
      table === 'shoe' || table === 'round'
        ? ownHistoryWhere(table, owner, table === 'round' ? await this.lastLiveRounds(hiddenIds, owner) : [])
        : await Promise.all(hiddenIds.map((tableId) => this.playedRulesWhere(tableId, owner)));
    return { OR: [{ tableId: { notIn: hiddenIds } }, ...history] };
  }

  /** Returns the last round in which the owner has bet, for each live shoe of these shared tables. */
  private lastLiveRounds(
    tableIds: string[],
    owner: HistoryOwner,
  ): Promise<{ shoeId: string; number: number }[]> {
    return this.prisma.round.findMany({
      where: {
        shoe: { tableId: { in: tableIds }, accountId: null, status: 'active' },
        ...playedRoundWhere(owner),
      },
      orderBy: { number: 'desc' },
      distinct: 'shoeId',
      select: { shoeId: true, number: true },
    });
  }

  /** Returns the filter for a table's rule versions up to the last under which the owner has bet. */
  private async playedRulesWhere(tableId: string, owner: HistoryOwner): Promise<object> {
    const lastBet = await this.prisma.bet.findFirst({
      where: { tableId, ...owner },
      orderBy: { id: 'desc' },
      select: { round: { select: { rulesVersion: true } } },
    });
    return { tableId, version: { lte: lastBet?.round.rulesVersion ?? 0 } };
  }

  private restrictToVisible(table: ReadableTable, where: object = {}): object {
    const visible = visibleRows(this.caller, table, this.brandId).map((condition) => condition.where);
    return visible.length > 0 ? { AND: [where, ...visible] } : where;
  }
}

export const CurrentReader = createParamDecorator(
  (_, context: ExecutionContext) => context.switchToHttp().getRequest<FastifyRequest>().reader,
);
