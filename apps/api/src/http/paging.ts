import { invalid } from '#casino';
import type { ArchiveCut } from '../database/archive-cut.js';
import { firstIdAt, findTimeInId } from '../database/ids.js';
import { IsDateOrTime, IsDigits, IsLine, IsOneOf, isUuid, Optional } from './fields.js';
import { IsTimeZoneName, TimeZone } from './time-zone.js';
import { isDate, parseTime } from './times.js';

export const DEFAULT_LIMIT = 50;
export const MAX_LIMIT = 1000;

type Order = 'asc' | 'desc';

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
  /** Only a page of history has this. */
  archivedBefore?: string | null;
}

/** Makes a list one of history, which starts at the archive's cut. */
interface History {
  cut: ArchiveCut;
  /** Set if the filters select only rows that stay in the database, however old they are. */
  isWhole?: boolean;
}

/** Arguments for Prisma's `findMany`. */
interface FindManyArgs {
  where: object;
  orderBy: Record<string, Order>[];
  take: number;
}

export class PeriodQuery {
  @Optional()
  @IsDateOrTime({
    description:
      'The start of the period, inclusive: a date such as `2026-01-31`, or a time with an offset or `timeZone`.',
  })
  from?: string;

  @Optional()
  @IsDateOrTime({
    description: 'The end of the period, exclusive. A date is the first day that is left out.',
  })
  to?: string;
  @Optional()
  @IsTimeZoneName({
    default: 'UTC',
    description:
      'The time zone of dates, as an IANA name such as `Europe/Malta`. If it is given, it also applies to times without an offset.',
  })
  timeZone?: string;
}

export class PageQuery extends PeriodQuery {
  @Optional() @IsDigits(1, MAX_LIMIT, { default: DEFAULT_LIMIT }) limit?: number;
  @Optional()
  @IsOneOf(['desc', 'asc'], { default: 'desc', description: 'Newest or oldest first.' })
  order?: Order;

  @Optional()
  @IsLine(1, 300, { description: 'The `nextCursor` of the page before, with the same filters.' })
  cursor?: string;
}

export function periodOf(query: PeriodQuery & { dayStartsAt?: string }): { from?: Date; to?: Date } {
  const [from, to] = (['from', 'to'] as const).map((field) => {
    const text = query[field];
    if (!text) return undefined;
    const zone = new TimeZone(query.timeZone, query.dayStartsAt);
    if (isDate(text)) return zone.startOf(text);
    const time = parseTime(text, query.timeZone ? (localMs) => zone.instantOf(localMs) : undefined);
    if (!time) throw invalid(field, 'has no offset. Add one, such as Z or +01:00, or give a timeZone');
    return time;
  });
  if (from && to && from > to) throw invalid('from', 'must not be later than to');
  // Equal times are fine: a poller sends them when no time has passed.
  if (query.to && isDate(query.to) && query.to === query.from)
    throw invalid(
      'to',
      'is the first day that is left out, so it must be after from. For one day, give the next date',
    );
  return { from, to };
}

/** Builds the query for one page of a list. A cursor holds the last row's position, so every page costs the same. */
export class Paging {
  readonly order: Order;
  /** How many rows to read: one more than the limit, which shows whether another page follows. */
  readonly take: number;
  readonly period: { gte?: Date; lt?: Date };
  private readonly position: string[] | null;
  /** A cursor that points at a row which was open at the archive's cut names that cut. */
  private readonly cutOfCursor: string | undefined;

  constructor(
    private readonly query: PageQuery,
    private readonly history?: History,
  ) {
    const [head, ...position] = query.cursor
      ? Buffer.from(query.cursor, 'base64url').toString().split(' ')
      : [];
    const [order, cutOfCursor] = head?.split('@') ?? [];
    if (query.cursor && order !== 'asc' && order !== 'desc') throw badCursor();
    if (order && query.order && order !== query.order) throw invalid('cursor', `was made for order=${order}`);
    const { from, to } = periodOf(query);
    this.order = (order as Order | undefined) ?? query.order ?? 'desc';
    this.take = (query.limit ?? DEFAULT_LIMIT) + 1;
    const isCut = history && (!history.isWhole || from);
    this.period = { gte: isCut ? history.cut.startOf({ from, to }) : from, lt: to };
    this.position = query.cursor ? position : null;
    this.cutOfCursor = cutOfCursor;
  }

  cursorId(): string | undefined {
    const [id] = this.readPosition(isUuid);
    if (id) this.checkCursorTime(findTimeInId(id));
    return id;
  }

  /** Returns the range of ids in the period. An id that the server chooses starts with the time of its row. */
  idsInPeriod(): { gte?: string; lt?: string } {
    const { gte, lt } = this.period;
    return { gte: gte && firstIdAt(gte), lt: lt && firstIdAt(lt) };
  }

  /** Returns the range of ids that both the period and the cursor allow. */
  idRange(): { gte?: string; lt?: string; gt?: string } {
    const [id, range] = [this.cursorId(), this.idsInPeriod()];
    return id === undefined || (this.order === 'desc' && range.lt && range.lt < id)
      ? range
      : { ...range, ...this.after(id) };
  }

  /**
   * Pages through rows whose ids the server chose. Each column in `indexed` has an index together with the id, and
   * the first column with a value is used. The query tests that column as a range and sorts by it. Otherwise
   * PostgreSQL might scan the whole table in id order, expecting early matches.
   */
  byId(indexed: Record<string, string | undefined>): FindManyArgs {
    const [column, value] = Object.entries(indexed).find(([, each]) => each !== undefined) ?? [];
    const where = { id: this.idRange(), ...indexed, ...(column && { [column]: { gte: value, lte: value } }) };
    const orderBy = [column, 'id'].flatMap((name) => (name ? [{ [name]: this.order }] : []));
    return { where, orderBy, take: this.take };
  }

  /** Returns the range that the cursor allows, for rows that are numbered from 1. */
  numberRange(): { lt?: number; gt?: number } {
    const [number] = this.readPosition(
      (text) => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) < 2 ** 31,
    );
    return number === undefined ? {} : this.after(Number(number));
  }

  /** Pages by `createdAt` and then by id, for rows whose ids do not start with their time. */
  byTime(isId: (text: string) => boolean): FindManyArgs {
    const [time, id] = this.readPosition((text) => parseTime(text) !== null, isId);
    const conditions: object[] = [{ createdAt: this.period }];
    if (time && id) {
      const createdAt = parseTime(time);
      this.checkCursorTime(createdAt);
      conditions.push(
        { createdAt: this.order === 'asc' ? { gte: createdAt } : { lte: createdAt } },
        { OR: [{ createdAt: this.after(createdAt) }, { id: this.after(id) }] },
      );
    }
    return {
      where: { AND: conditions },
      orderBy: [{ createdAt: this.order }, { id: this.order }],
      take: this.take,
    };
  }

  page<Item>(items: Item[], positionOf: (item: Item) => string | number): Page<Item> {
    return this.toPage(items, positionOf, []);
  }

  /**
   * Reads a page of rows that take time to finish. The archive has only those that finished before its cut, so a list
   * with no `from` also has the older rows that were open at the cut. Only a page that reaches the cut looks for them:
   * `findOpenAt` then says which they are, and `read` is called a second time, with that and the period before the cut.
   */
  async pageAcrossCut<Item, Open>(
    findOpenAt: (cut: Date) => Promise<Open>,
    read: (paging: Paging, open?: Open) => Promise<Item[]>,
    positionOf: (item: Item) => string,
  ): Promise<Page<Item>> {
    const { history, order, query, take } = this;
    const later = await read(this);
    const reachesCut =
      order === 'desc' ? later.length < take : !query.cursor || this.cutOfCursor !== undefined;
    if (!history?.cut.time || history.isWhole || query.from || !reachesCut)
      return this.page(later, positionOf);

    const beforeCut = new Paging({ ...query, to: history.cut.time.toISOString() });
    const open = await read(beforeCut, await findOpenAt(history.cut.time));
    const items = order === 'desc' ? [...later, ...open] : [...open, ...later];
    return this.toPage(items.slice(0, take), positionOf, open);
  }

  after<Value>(value: Value): { gt: Value } | { lt: Value } {
    return this.order === 'asc' ? { gt: value } : { lt: value };
  }

  private toPage<Item>(
    items: Item[],
    positionOf: (item: Item) => string | number,
    openAtCut: Item[],
  ): Page<Item> {
    const { history, order, take } = this;
    const data = items.slice(0, take - 1);
    const last = items.length === take ? data.at(-1) : undefined;
    const head = last && openAtCut.includes(last) ? `${order}@${history?.cut.archivedBefore}` : order;
    return {
      data,
      nextCursor: last ? Buffer.from(`${head} ${positionOf(last)}`).toString('base64url') : null,
      ...(history && { archivedBefore: history.cut.archivedBefore }),
    };
  }

  /** Under another cut, other rows lie between a row that was open and the cut, and the list would skip them. */
  private checkCursorTime(time: Date | null | undefined): void {
    const { history, cutOfCursor } = this;
    if (!history || history.isWhole || cutOfCursor === history.cut.archivedBefore) return;
    history.cut.checkCursor(time);
    if (cutOfCursor !== undefined)
      throw invalid('cursor', 'was made before history was restored. Read the list again from its start');
  }

  private readPosition(...parts: ((text: string) => boolean)[]): string[] {
    const { position } = this;
    if (!position) return [];
    const fits = parts.every((accepts, n) => accepts(position[n] ?? ''));
    if (!fits || position.length !== parts.length) throw badCursor();
    return position;
  }
}

export const badCursor = (): Error =>
  invalid('cursor', 'must be a nextCursor of this list, exactly as it came');

export const byId = ({ id }: { id: string }): string => id;
export const byTimeAndId = ({ createdAt, id }: { createdAt: string; id: string }): string =>
  `${createdAt} ${id}`;
