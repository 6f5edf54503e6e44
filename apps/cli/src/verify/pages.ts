import type { Query } from '#api/database/query';

export const PAGE_SIZE = 1000;

/** Reads a statement's rows through a cursor, whose name must be unique in the transaction. */
export async function* pagesOf<Row extends object>(
  query: Query,
  cursor: string,
  statement: string,
): AsyncGenerator<Row[], undefined> {
  await query(`DECLARE ${cursor} NO SCROLL CURSOR FOR ${statement}`);
  for (;;) {
    const page = await query<Row>(`FETCH ${PAGE_SIZE} FROM ${cursor}`);
    if (page.length === 0) return;
    yield page;
  }
}
