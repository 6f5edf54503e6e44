import type { Database } from '../database/database.js';
import { requireRecovery } from '../database/installation.js';
import type { Query } from '../database/query.js';
import type { Logger } from '../observability/logger.js';
import type { LogHead } from './log-head.js';
import { LogReader } from './log-reader.js';
import { readHashes } from './merkle-proofs.js';

/** A head of the log, with the identity of the database server that it was read from. */
export type ObservedHead = Pick<LogHead, 'origin' | 'size' | 'checkpoint'> & { currentIdentity: string };

const rootOf = ({ checkpoint }: ObservedHead): string | undefined => checkpoint.split('\n')[2];

/**
 * Detects that the database has lost signed records, by comparing its head with the newest one that this process saw.
 * Extending such a log would sign a second history that contradicts the first.
 */
export class RollbackDetector {
  private seen: ObservedHead | undefined;

  constructor(
    private readonly database: Database,
    private readonly logger: Logger,
  ) {}

  /** Call this only after the head's transaction has ended. Until then the head may not be replicated. */
  remember(head: ObservedHead): void {
    this.seen = head;
  }

  /** Stops play on every instance if this head does not continue the remembered one. Returns whether it stopped play. */
  async stopPlayIfRolledBack(query: Query, head: ObservedHead): Promise<boolean> {
    const { seen } = this;
    if (seen?.origin !== head.origin || (await this.continues(seen, head))) return false;
    this.logger.warn('The audit log has lost signed records. Play stops until `baccarat recover` has run.', {
      size: head.size,
      seenSize: seen.size,
    });
    await requireRecovery(query);
    return true;
  }

  private async continues(seen: ObservedHead, head: ObservedHead): Promise<boolean> {
    if (head.size <= seen.size) return head.checkpoint === seen.checkpoint;
    if (head.currentIdentity === seen.currentIdentity || seen.size === 0) return true;
    // An instance that had seen fewer records may have mistaken a restore for a failover, and extended the log since.
    const [[root] = []] = await readHashes(new LogReader(this.database.prisma), [
      [{ start: 0, end: seen.size }],
    ]);
    return root === rootOf(seen);
  }
}
