import type { Query } from '#api/database/query';

const GROUPS = 4093;

/**
 * SQL for the physical position of a row of `stored`, as one number. The position does not change within a snapshot.
 */
export const ROW_POSITION = `((stored.ctid::text::point)[0]::bigint * 65536 + (stored.ctid::text::point)[1]::bigint)`;

/**
 * Counts the rows of a table that match the log, and finds the others, in constant memory. Each group of rows keeps
 * a count and the XOR of its positions. If a group has exactly one extra row, the XOR gives that row's position.
 */
export class MatchedRows {
  private readonly counts = new Float64Array(GROUPS);
  private readonly positions = new BigInt64Array(GROUPS);

  add(position: number): void {
    const group = position % GROUPS;
    this.counts[group] = (this.counts[group] as number) + 1;
    this.positions[group] = (this.positions[group] as bigint) ^ BigInt(position);
  }

  /** Returns how many unmatched rows meet the condition, and the `ctid` of each one that can be identified. */
  async findUnmatched(
    query: Query,
    table: string,
    condition: string,
  ): Promise<{ count: number; ctids: string[] }> {
    const groups = await query<{ group: number; count: number; positions: number }>(
      `SELECT position % ${GROUPS} AS group, count(*), bit_xor(position) AS positions
       FROM (SELECT ${ROW_POSITION} AS position FROM ${table} stored WHERE ${condition}) stored GROUP BY 1`,
    );
    const others = { count: 0, ctids: [] as string[] };
    for (const { group, count, positions } of groups) {
      const extra = count - (this.counts[group] as number);
      const position = BigInt(positions) ^ (this.positions[group] as bigint);
      others.count += extra;
      if (extra === 1) others.ctids.push(`(${position >> 16n},${position & 65535n})`);
    }
    return others;
  }
}
