import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { notFound, type Rows } from '#casino';
import type { Prisma as Types } from '#prisma/client';
import type { Database, Prisma } from '../database/database.js';
import { toPlain } from '../database/plain-rows.js';
import { brandOf, type Caller } from './caller.js';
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

  async many<Table extends ReadableTable>(table: Table, search: Search<Table>): Promise<Found[Table][]> {
    const { model, include }: { model: keyof Prisma; include?: object } = MODELS[table];
    const finder = this.prisma[model] as { findMany: (search: object) => Promise<object[]> };
    const rows = await finder.findMany({
      ...search,
      where: this.restrictToVisible(table, search.where),
      include,
    });
    return rows.map(toPlain) as Found[Table][];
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

  private restrictToVisible(table: ReadableTable, where: object = {}): object {
    const visible = visibleRows(this.caller, table, this.brandId).map((condition) => condition.where);
    return visible.length > 0 ? { AND: [where, ...visible] } : where;
  }
}

export const CurrentReader = createParamDecorator(
  (_, context: ExecutionContext) => context.switchToHttp().getRequest<FastifyRequest>().reader,
);
