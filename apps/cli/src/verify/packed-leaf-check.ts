import { HASH_BYTES } from '#api/audit/packed-leaves';
import type { Query } from '#api/database/query';
import { type Hash, isSameHash, leafHash, type LogCheck } from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { pagesOf } from './pages.js';

interface LeavesRow {
  firstIndex: number;
  hashes: Buffer;
}

export const LEAF_IS_LOST =
  'It is neither in log_entry nor among the packed leaves of log_leaves, so proofs fail.';

/** Reads log_leaves once, in step with the log. The leaves may stop anywhere, but must have no gap. */
export class PackedLeafCheck {
  private pages: AsyncGenerator<LeavesRow[], undefined> | undefined;
  private unread: Buffer = Buffer.alloc(0);
  private fetchedCount = 0;
  private nextIndex = 0;

  constructor(
    query: Query,
    private readonly check: LogCheck,
    tables: ReadonlySet<string>,
  ) {
    if (tables.has('log_leaves'))
      this.pages = pagesOf(query, 'packed_leaves', 'SELECT * FROM log_leaves ORDER BY "firstIndex"');
  }

  /**
   * Takes the texts of the log's next records, with undefined for any that is not known. Returns as many of their
   * leaves as are packed.
   */
  async compareNext(texts: readonly (string | undefined)[]): Promise<Hash[]> {
    const start = this.nextIndex;
    const leaves = await this.take(texts.length);
    for (const [place, leaf] of leaves.entries()) {
      const text = texts[place];
      if (text === undefined || isSameHash(leaf, leafHash(nodePrimitives, text))) continue;
      this.check.fail('Its packed leaf in log_leaves is not the hash of the record.', {
        index: start + place,
      });
    }
    return leaves;
  }

  async finish(): Promise<void> {
    if ((await this.take(1)).length > 0)
      this.check.fail('log_leaves has more leaves than the log has records.');
  }

  private async take(count: number): Promise<Hash[]> {
    while (this.pages && this.unread.length < count * HASH_BYTES) await this.fetch(this.pages);
    const bytes = this.unread.subarray(0, count * HASH_BYTES);
    this.unread = this.unread.subarray(bytes.length);
    this.nextIndex += count;
    return Array.from({ length: bytes.length / HASH_BYTES }, (_, place) =>
      bytes.subarray(place * HASH_BYTES, (place + 1) * HASH_BYTES),
    );
  }

  private async fetch(pages: AsyncGenerator<LeavesRow[], undefined>): Promise<void> {
    const { value: rows = [] } = await pages.next();
    const pieces = [this.unread];
    for (const { firstIndex, hashes } of rows) {
      if (firstIndex !== this.fetchedCount || hashes.length % HASH_BYTES !== 0) {
        this.check.fail(
          `log_leaves is broken at leaf ${this.fetchedCount}: its next row has firstIndex ${firstIndex} and ${hashes.length} bytes.`,
        );
        this.check.hasStopped = true;
        break;
      }
      pieces.push(hashes);
      this.fetchedCount += hashes.length / HASH_BYTES;
    }
    if (rows.length === 0 || this.check.hasStopped) this.pages = undefined;
    this.unread = Buffer.concat(pieces);
  }
}
