import { invalid } from '#casino';
import { firstIdAt } from '../database/ids.js';
import { IsDateOrTime, IsDigits, IsLine, IsOneOf, isUuid, Optional } from './fields.js';
import { IsTimeZoneName, TimeZone } from './time-zone.js';
import { isDate, parseTime } from './times.js';

export const DEFAULT_LIMIT = 50;
export const MAX_LIMIT = 1000;

type Order = 'asc' | 'desc';

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

/** Arguments for Prisma's `findMany`. */
interface Window {
  where: object;
  orderBy: Record<string, Order>[];
  take: number;
}

export class PeriodQuery {
  @Optional()
  @IsDateOrTime({
    description: 'Inclusive. A date such as `2026-01-31`, or a time with an offset or `timeZone`.',
  })
  from?: string;

  @Optional() @IsDateOrTime({ description: 'Exclusive.' }) to?: string;
  @Optional()
  @IsTimeZoneName({
    default: 'UTC',
    description:
      'An IANA name such as `Europe/Malta`, for dates. If it is given, also for times without an offset.',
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
  return { from, to };
}

/** One page of a list. A cursor holds the last row's place, so a page costs the same however deep it is. */
export class Paging {
  readonly order: Order;
  /** One more than the limit, to learn whether another page follows. */
  readonly take: number;
  readonly period: { gte?: Date; lt?: Date };
  private readonly place: string[] | null;

  constructor(query: PageQuery) {
    const [order, ...place] = query.cursor
      ? Buffer.from(query.cursor, 'base64url').toString().split(' ')
      : [];
    if (query.cursor && order !== 'asc' && order !== 'desc') throw badCursor();
    if (order && query.order && order !== query.order) throw invalid('cursor', `was made for order=${order}`);
    const { from, to } = periodOf(query);
    this.order = (order as Order | undefined) ?? query.order ?? 'desc';
    this.take = (query.limit ?? DEFAULT_LIMIT) + 1;
    this.period = { gte: from, lt: to };
    this.place = query.cursor ? place : null;
  }

  cursorId(): string | undefined {
    return this.readPlace(isUuid)[0];
  }

  /** The server's ids start with their row's time. */
  idsInPeriod(): { gte?: string; lt?: string } {
    const { gte, lt } = this.period;
    return { gte: gte && firstIdAt(gte), lt: lt && firstIdAt(lt) };
  }

  /** For rows in the order of their ids, on which the period and the cursor are both bounds. */
  idRange(): { gte?: string; lt?: string; gt?: string } {
    const [id, range] = [this.cursorId(), this.idsInPeriod()];
    return id === undefined || (this.order === 'desc' && range.lt && range.lt < id)
      ? range
      : { ...range, ...this.beyond(id) };
  }

  /**
   * For rows with the server's ids. Each of `indexed` has an index with the id; the first that is given is used.
   * It is asked for as a range and sorted by, or the planner might walk all rows in hope of early matches.
   */
  byId(indexed: Record<string, string | undefined>): Window {
    const [column, value] = Object.entries(indexed).find(([, each]) => each !== undefined) ?? [];
    const where = { id: this.idRange(), ...indexed, ...(column && { [column]: { gte: value, lte: value } }) };
    const orderBy = [column, 'id'].flatMap((name) => (name ? [{ [name]: this.order }] : []));
    return { where, orderBy, take: this.take };
  }

  /** For rows that are numbered. */
  numberRange(): { lt?: number; gt?: number } {
    const [number] = this.readPlace(
      (text) => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) < 2 ** 31,
    );
    return number === undefined ? {} : this.beyond(Number(number));
  }

  /** For rows with other ids, ordered by `createdAt` and then id. */
  byTime(isId: (text: string) => boolean): Window {
    const [time, id] = this.readPlace((text) => parseTime(text) !== null, isId);
    const conditions: object[] = [{ createdAt: this.period }];
    if (time && id) {
      const createdAt = parseTime(time);
      conditions.push(
        { createdAt: this.order === 'asc' ? { gte: createdAt } : { lte: createdAt } },
        { OR: [{ createdAt: this.beyond(createdAt) }, { id: this.beyond(id) }] },
      );
    }
    return {
      where: { AND: conditions },
      orderBy: [{ createdAt: this.order }, { id: this.order }],
      take: this.take,
    };
  }

  page<Item>(items: Item[], placeOf: (item: Item) => string | number): Page<Item> {
    const data = items.slice(0, this.take - 1);
    const last = items.length === this.take ? data.at(-1) : undefined;
    return {
      data,
      nextCursor: last ? Buffer.from(`${this.order} ${placeOf(last)}`).toString('base64url') : null,
    };
  }

  beyond<Value>(value: Value): { gt: Value } | { lt: Value } {
    return this.order === 'asc' ? { gt: value } : { lt: value };
  }

  private readPlace(...parts: ((text: string) => boolean)[]): string[] {
    const { place } = this;
    if (!place) return [];
    const fits = parts.every((accepts, n) => accepts(place[n] ?? ''));
    if (!fits || place.length !== parts.length) throw badCursor();
    return place;
  }
}

export const badCursor = (): Error =>
  invalid('cursor', 'must be a nextCursor of this list, exactly as it came');

export const byId = ({ id }: { id: string }): string => id;
export const byTimeAndId = ({ createdAt, id }: { createdAt: string; id: string }): string =>
  `${createdAt} ${id}`;
