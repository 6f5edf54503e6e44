import type { Query } from '#api/database/transaction';

const GROUPS = 4093;

/** SQL for where a row of `stored` lies, as one number. It does not change within a snapshot. */
export const PLACE = `((stored.ctid::text::point)[0]::bigint * 65536 + (stored.ctid::text::point)[1]::bigint)`;

/**
 * Counts a table's rows that the log accounts for, and can name the others, in fixed memory. Each group of rows
 * keeps a count and the XOR of its places, so a group that has one row too many gives that row's place.
 */
export class FoundRows {
  private readonly counts = new Float64Array(GROUPS);
  private readonly places = new BigInt64Array(GROUPS);

  add(place: number): void {
    const group = place % GROUPS;
    this.counts[group] = (this.counts[group] as number) + 1;
    this.places[group] = (this.places[group] as bigint) ^ BigInt(place);
  }

  /** Returns how many other rows the table has, and the `ctid` of as many as can be told. */
  async findOthers(query: Query, table: string): Promise<{ count: number; ctids: string[] }> {
    const groups = await query<{ group: number; count: number; places: number }>(
      `SELECT place % ${GROUPS} AS group, count(*), bit_xor(place) AS places
       FROM (SELECT ${PLACE} AS place FROM ${table} stored) stored GROUP BY 1`,
    );
    const others = { count: 0, ctids: [] as string[] };
    for (const { group, count, places } of groups) {
      const extra = count - (this.counts[group] as number);
      const place = BigInt(places) ^ (this.places[group] as bigint);
      others.count += extra;
      if (extra === 1) others.ctids.push(`(${place >> 16n},${place & 65535n})`);
    }
    return others;
  }
}
