import { Controller, Get, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { WALLET_CALL_KINDS } from '#casino';
import { FIRST_LIVE_JOURNAL_ID } from '../audit/journal-rows.js';
import { Route, STAFF } from '../auth/route.js';
import { Database } from '../database/database.js';
import { WAS_RESTORED } from '../database/installation.js';
import { Metrics } from '../observability/metrics.js';
import type { Commit } from '../writes/commit.js';
import { Writer } from '../writes/writer.js';

// The oldest fact is not parsed here, where a malformed one would fail the statement.
const BACKLOGS = `
  SELECT
    ${WAS_RESTORED} AS "wasRestored",
    now(),
    (SELECT substring(left(fact, 200) FROM '"at":"([-0-9T:.Z]+)"')
      FROM journal WHERE id >= ${FIRST_LIVE_JOURNAL_ID} ORDER BY id LIMIT 1) AS "oldestFactAt",
    (SELECT extract(epoch FROM "loggedAt" - clock_timestamp())::float8 FROM log_head) AS "logClockAhead",
    (SELECT count(*)::integer FROM (SELECT FROM set_aside LIMIT 1000) found) AS "setAsideRows",
    (SELECT count(*)::integer FROM game_table WHERE "dueAt" < now() - interval '2 seconds') AS "overdueTables",
    (SELECT extract(epoch FROM now() - min("createdAt"))::float8
      FROM wallet_transaction WHERE status = 'pending' AND "heldAt" IS NULL) AS "walletLag",
    (SELECT count(*)::integer FROM wallet_transaction WHERE "heldAt" IS NOT NULL) AS "heldWalletCalls",
    (SELECT json_object_agg(kind, count) FROM (
      SELECT kind, count(*) FROM wallet_transaction WHERE status = 'pending' GROUP BY kind) counts) AS "walletCalls"`;

interface Backlogs {
  wasRestored: boolean;
  now: Date;
  oldestFactAt: string | null;
  logClockAhead: number;
  setAsideRows: number;
  overdueTables: number;
  walletLag: number | null;
  heldWalletCalls: number;
  walletCalls: Record<string, number> | null;
}

@ApiTags('Monitoring')
@Controller('metrics')
export class MetricsController {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly metrics: Metrics,
  ) {
    collectDefaultMetrics({ register: metrics.registry, eventLoopMonitoringPrecision: 50 });
    writer.afterCommit((commit) => this.countRounds(commit));
  }

  @Get()
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  @Route({
    access: STAFF,
    scopes: ['metrics'],
    summary: "Read this instance's metrics, in Prometheus's format",
    text: ['text/plain'],
  })
  async getMetrics(): Promise<string> {
    const { metrics } = this;
    metrics.queuedWrites.set(this.writer.waitingCount);
    for (const [pool, { totalCount, idleCount, waitingCount }] of Object.entries(this.database.pools)) {
      metrics.connections.set({ pool, state: 'busy' }, totalCount - idleCount);
      metrics.connections.set({ pool, state: 'idle' }, idleCount);
      metrics.connections.set({ pool, state: 'awaited' }, waitingCount);
    }

    // The metrics matter most while the database is down.
    const [backlogs] = await this.database.query<Backlogs>(BACKLOGS).catch(() => []);
    metrics.databaseUp.set(backlogs ? 1 : 0);
    if (backlogs) this.setBacklogs(backlogs);
    return metrics.registry.metrics();
  }

  private setBacklogs(backlogs: Backlogs): void {
    const { wasRestored, now, oldestFactAt, overdueTables, walletLag, walletCalls } = backlogs;
    const { metrics } = this;
    metrics.recoveryNeeded.set(Number(wasRestored));
    const logLagMs = now.getTime() - Date.parse(oldestFactAt ?? '');
    metrics.logLag.set(logLagMs > 0 ? logLagMs / 1000 : 0);
    metrics.logClockAhead.set(Math.max(backlogs.logClockAhead, 0));
    metrics.setAsideRows.set(backlogs.setAsideRows);
    metrics.overdueTables.set(overdueTables);
    metrics.heldWalletCalls.set(backlogs.heldWalletCalls);
    metrics.walletLag.set(Math.max(walletLag ?? 0, 0));
    for (const kind of WALLET_CALL_KINDS) metrics.pendingWalletCalls.set({ kind }, walletCalls?.[kind] ?? 0);
  }

  private countRounds({ facts }: Commit): void {
    for (const fact of facts) {
      if (fact.type === 'solo-round') this.metrics.rounds.inc({ kind: 'solo' });
      if (fact.type === 'round-finished')
        this.metrics.rounds.inc({ kind: fact.voidCause ? 'void' : 'shared' });
    }
  }
}
