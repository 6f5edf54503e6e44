import { ContextFinder, type ContextSource } from '#api/audit/context-finder';
import type { StoredEntry } from '#api/audit/log-reader';
import type { Query } from '#api/database/query';
import { parsed } from '#audit-log';
import { isObject, type State } from '#casino';
import { PAGE_SIZE, pagesOf } from '../pages.js';

const SELECT_ENTRIES = 'SELECT index, record AS text FROM log_entry';

const ENTRIES_OF_SUBJECTS = `
  SELECT entry.* FROM unnest($1::text[]) subject (id),
    LATERAL (${SELECT_ENTRIES} WHERE "subjectId" = subject.id::uuid AND index < $2 OFFSET 0) entry`;

const DEALS_OF_SHOES = `
  SELECT deal.index FROM round, LATERAL (
    SELECT index, type FROM log_entry WHERE "subjectId" = round.id AND index < $2 OFFSET 0
  ) deal WHERE "shoeId" = ANY ($1::uuid[]) AND deal.type IN ('round-finished', 'solo-round')`;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** The finder must not trip over a damaged record, which the other checks report. */
const isReadable = ({ text }: StoredEntry): boolean => isObject(parsed(text));
const validIdsOf = (ids: string[]): string[] => ids.filter((id) => UUID.test(id));

function sourceOf(query: Query): ContextSource {
  return {
    entries: async ({ subjectId, index }) =>
      (await query<StoredEntry>(ENTRIES_OF_SUBJECTS, [validIdsOf(subjectId.in), index.lt])).filter(
        isReadable,
      ),
    dealIndexesOf: async (shoeIds, before) =>
      (await query<{ index: number }>(DEALS_OF_SHOES, [validIdsOf(shoeIds), before])).map(
        ({ index }) => index,
      ),
  };
}

/** Reads the records before `start` that the later ones need, as an export of a period has them. */
export class StoredContext {
  private readonly finder: ContextFinder;

  constructor(
    private readonly query: Query,
    private readonly start: number,
  ) {
    this.finder = new ContextFinder(sourceOf(query), start);
  }

  /** Every version of the rules stays. They are all replayed first, so the other methods leave them out. */
  rules(): AsyncIterable<StoredEntry[]> {
    const statement = `${SELECT_ENTRIES} WHERE type = 'table-rules' AND index < ${this.start} ORDER BY index`;
    return pagesOf(this.query, 'earlier_rules', statement);
  }

  async *neededBy(texts: string[]): AsyncGenerator<StoredEntry[]> {
    const entries = texts.map((text) => ({ index: this.start, text })).filter(isReadable);
    yield* this.read(await this.finder.neededBy(entries));
  }

  /** An open round or a live shoe may have no record since the cut. Its context is replayed last, to compare its row. */
  async *ofIdlePlay(state: State): AsyncGenerator<StoredEntry[]> {
    for (const [table, status] of [
      ['round', 'open'],
      ['shoe', 'active'],
    ] as const) {
      const statement = `SELECT id FROM ${table} WHERE status = '${status}'`;
      for await (const page of pagesOf<{ id: string }>(this.query, `idle_${table}`, statement)) {
        const ids = new Set(page.map(({ id }) => id).filter((id) => !state.find(table, id)));
        const needs = { rounds: new Set<string>(), shoesAndRules: new Set<string>() };
        needs[table === 'round' ? 'rounds' : 'shoesAndRules'] = ids;
        yield* this.read(await this.finder.indexesOf(needs));
      }
    }
  }

  private async *read(indexes: number[]): AsyncGenerator<StoredEntry[]> {
    for (let start = 0; start < indexes.length; start += PAGE_SIZE) {
      yield await this.query<StoredEntry>(
        `${SELECT_ENTRIES} WHERE index = ANY ($1::bigint[]) AND concat(type) <> 'table-rules' ORDER BY index`,
        [indexes.slice(start, start + PAGE_SIZE)],
      );
    }
  }
}
