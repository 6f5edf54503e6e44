import type { Database } from '../database/database.js';
import { demandRecovery } from '../database/installation.js';
import type { Query } from '../database/transaction.js';
import type { Logger } from '../observability/logger.js';
import type { LogHead } from './log-head.js';
import { LogReader } from './log-reader.js';
import { readHashes } from './read-hashes.js';

/** A head, with the identity of the server that it was read from. */
export type Sighting = Pick<LogHead, 'origin' | 'size' | 'checkpoint'> & { currentIdentity: string };

const rootOf = ({ checkpoint }: Sighting): string | undefined => checkpoint.split('\n')[2];

/** Remembers the newest head, since extending a log that has lost signed records would sign a contradiction. */
export class Witness {
  private seen: Sighting | undefined;

  constructor(
    private readonly database: Database,
    private readonly logger: Logger,
  ) {}

  /** Only for a head whose transaction has ended: until then it is not known to be replicated. */
  remember(head: Sighting): void {
    this.seen = head;
  }

  /** Returns whether the head goes on from the one remembered. If it does not, play is stopped. */
  async admit(query: Query, head: Sighting): Promise<boolean> {
    const { seen } = this;
    if (seen?.origin !== head.origin || (await this.isExtended(seen, head))) return true;
    this.logger.warn('The audit log has lost signed records. Play stops until `baccarat recover` has run.', {
      size: head.size,
      seenSize: seen.size,
    });
    await demandRecovery(query);
    return false;
  }

  private async isExtended(seen: Sighting, head: Sighting): Promise<boolean> {
    if (head.size <= seen.size) return head.checkpoint === seen.checkpoint;
    if (head.currentIdentity === seen.currentIdentity || seen.size === 0) return true;
    // An instance that saw less may have taken a restore for a failover, and played past what this one saw.
    const [[root] = []] = await readHashes(new LogReader(this.database.prisma), [
      [{ start: 0, end: seen.size }],
    ]);
    return root === rootOf(seen);
  }
}
