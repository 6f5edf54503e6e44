import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Journal } from '../database/journal.js';
import { Logger } from '../observability/logger.js';
import { Metrics } from '../observability/metrics.js';
import { Writer } from '../writes/writer.js';
import { retireShoes } from './retire-shoes.js';

const TIMEOUT_MS = 3000;

// Only one of the instances that race here finds the row as it was.
const ACCEPT = `
  UPDATE installation SET identity = $2 FROM log_head WHERE identity = $1 AND current_identity() = $2
  RETURNING origin, size::float8`;

export interface Identities {
  /** Where play last was. */
  identity: string;
  currentIdentity: string;
}

/** Reads what the SQL function `current_identity` gives. */
function partsOf(identity: string): { cluster: string; timeline: number } {
  const [system, timeline = '', ...others] = identity.split('/');
  return { cluster: [system, ...others].join('/'), timeline: Number.parseInt(timeline, 16) };
}

/** With BACCARAT_FAILOVER=synchronous, resumes play on a standby that was promoted. */
@Injectable()
export class Failover {
  private lacksStandby = false;
  private lastObstacle = '';

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly journal: Journal,
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {}

  isDue({ identity, currentIdentity }: Identities): boolean {
    const [before, now] = [partsOf(identity), partsOf(currentIdentity)];
    return this.database.isSynchronous && before.cluster === now.cluster && before.timeline < now.timeline;
  }

  /** Logs each obstacle once. The caller's loop would not, while it is failing already for the lost connection. */
  async resume(identities: Identities, isUpgraded: boolean): Promise<void> {
    try {
      // Instances of the first release answer without waiting for the standby, and may run until the upgrade.
      if (!isUpgraded)
        throw new Error('The log has no record of `baccarat upgrade`, so run `baccarat recover`.');
      await this.retireAndAccept(identities);
      this.lastObstacle = '';
    } catch (error) {
      if (String(error) !== this.lastObstacle)
        this.logger.error('Play cannot resume after the failover', error);
      this.lastObstacle = String(error);
      throw error;
    }
  }

  /** Nothing that was promised is lost, but a key may have been seen. Play stays stopped until the last step. */
  private async retireAndAccept({ identity, currentIdentity }: Identities): Promise<void> {
    const [before, now] = [partsOf(identity), partsOf(currentIdentity)];
    const reason = `The database failed over from timeline ${before.timeline} to ${now.timeline}.`;
    await retireShoes(this.database, this.writer, { cause: 'failover', reason });

    const hasResumed = await this.database.write(TIMEOUT_MS, async (query) => {
      const [head] = await query<{ origin: string; size: number }>(ACCEPT, [identity, currentIdentity]);
      if (!head) return false;
      const log = { previousOrigin: head.origin, origin: head.origin, previousSize: head.size };
      await this.journal.add(query, (at) => [
        { type: 'recovery', version: 1, at, ...log, lossless: true, cause: 'failover', reason },
      ]);
      return true;
    });
    if (hasResumed) this.logger.warn(`${reason} Its live shoes were finished, and play has resumed.`);
  }

  /** Takes the value of PostgreSQL's `synchronous_standby_names`. */
  watchStandbys(names: string): void {
    const lacksStandby = this.database.isSynchronous && names === '';
    if (lacksStandby === this.lacksStandby) return;
    this.lacksStandby = lacksStandby;
    this.metrics.noSynchronousStandby.set(Number(lacksStandby));
    if (lacksStandby) {
      this.logger.warn(
        'synchronous_standby_names is empty, so commits wait for no standby. Play goes on, and none may be promoted.',
      );
    } else this.logger.info('Commits wait for a standby again');
  }
}
