import { Injectable } from '@nestjs/common';
import type { FailoverHandler, ServerIdentities } from '../audit/sequencer.js';
import { Database } from '../database/database.js';
import { Journal } from '../database/journal.js';
import { Logger } from '../observability/logger.js';
import { Metrics } from '../observability/metrics.js';
import { Writer } from '../writes/writer.js';
import { finishLiveShoes } from './finish-live-shoes.js';

const TIMEOUT_MS = 3000;

// Every instance runs this statement, and only the first finds the old identity.
const ACCEPT_SERVER = `
  UPDATE installation SET identity = $2 FROM log_head WHERE identity = $1 AND current_identity() = $2
  RETURNING origin, size::float8`;

/** Parses the result of the SQL function `current_identity`. */
function parseIdentity(identity: string): { cluster: string; timeline: number } {
  const [system, timeline = '', ...others] = identity.split('/');
  return { cluster: [system, ...others].join('/'), timeline: Number.parseInt(timeline, 16) };
}

/** With BACCARAT_FAILOVER=synchronous, resumes play on a standby that was promoted. */
@Injectable()
export class FailoverService implements FailoverHandler {
  private lacksStandby = false;
  private lastError = '';

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly journal: Journal,
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {}

  isPromotedStandby({ identity, currentIdentity }: ServerIdentities): boolean {
    const [before, now] = [parseIdentity(identity), parseIdentity(currentIdentity)];
    return this.database.isSynchronous && before.cluster === now.cluster && before.timeline < now.timeline;
  }

  /**
   * Logs each new error itself. The sequencer's loop logs only its first failure, which was the lost
   * connection.
   */
  async resumePlay(identities: ServerIdentities): Promise<void> {
    try {
      await this.finishShoesAndAcceptServer(identities);
      this.lastError = '';
    } catch (error) {
      if (String(error) !== this.lastError) this.logger.error('Play cannot resume after the failover', error);
      this.lastError = String(error);
      throw error;
    }
  }

  /**
   * No acknowledged commit is lost in a failover, but the key of an unacknowledged round may have been
   * seen. So every live shoe is finished. Play stays stopped until the last step.
   */
  private async finishShoesAndAcceptServer({ identity, currentIdentity }: ServerIdentities): Promise<void> {
    const [before, now] = [parseIdentity(identity), parseIdentity(currentIdentity)];
    const reason = `The database failed over from timeline ${before.timeline} to ${now.timeline}.`;
    await finishLiveShoes(this.database, this.writer, { cause: 'failover', reason });

    const hasResumed = await this.database.write(TIMEOUT_MS, async (query) => {
      const [head] = await query<{ origin: string; size: number }>(ACCEPT_SERVER, [
        identity,
        currentIdentity,
      ]);
      if (!head) return false;
      const log = { previousOrigin: head.origin, origin: head.origin, previousSize: head.size };
      await this.journal.add(query, (at) => [
        { type: 'recovery', version: 1, at, ...log, lossless: true, cause: 'failover', reason },
      ]);
      return true;
    });
    if (hasResumed) this.logger.warn(`${reason} Its live shoes were finished, and play has resumed.`);
  }

  observeStandbys(names: string): void {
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
