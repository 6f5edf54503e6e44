import { firstIdAt } from '../../database/ids.js';
import type { Query } from '../../database/query.js';
import { readCursor } from './count-records.js';
import type { Span } from './slices.js';

/** Reading a record of the backlog costs about as much as reading this many settlements. */
const SETTLEMENTS_PER_RECORD = 2;

const HAS_MORE_SETTLEMENTS =
  'SELECT FROM settlement WHERE id >= $1 AND id < $2 ORDER BY id OFFSET $3 LIMIT 1';

/** Whether the totals are so far behind the log that it is quicker to read this span's rows than the uncounted records. */
export async function isBacklogLonger(query: Query, { startMs, endMs }: Span): Promise<boolean> {
  const { nextIndex, logSize } = await readCursor(query);
  if (nextIndex >= logSize) return false;
  const ids = [startMs, endMs].map((timeMs) => firstIdAt(new Date(timeMs)));
  const settlements = (logSize - nextIndex) * SETTLEMENTS_PER_RECORD;
  return (await query(HAS_MORE_SETTLEMENTS, [...ids, settlements])).length === 0;
}
