import { Controller, Get, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { WALLET_CALL_KINDS } from '#casino';
import { FIRST_LIVE_JOURNAL_ID } from '../audit/journal-rows.js';
import { Route, STAFF } from '../auth/route.js';
import { Database } from '../database/database.js';
import { WAS_RESTORED } from '../database/installation.js';
import { brandLabel, Metrics } from '../observability/metrics.js';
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
    ARRAY(SELECT id FROM brand WHERE "walletUrl" IS NOT NULL) AS "brandsWithWallets",
    (SELECT coalesce(json_agg(pending), '[]') FROM (
      SELECT "brandId", kind, count(*), count("heldAt") AS held,
        extract(epoch FROM now() - min("createdAt") FILTER (WHERE "heldAt" IS NULL)) AS "lagSeconds"
      FROM wallet_transaction WHERE status = 'pending' GROUP BY "brandId", kind) pending) AS "walletCalls"`;

/** One wallet's pending calls of one kind. */
interface PendingCalls {
  brandId: string | null;
  kind: string;
  count: number;
  held: number;
  lagSeconds: number | null;
}

interface Backlogs {
  wasRestored: boolean;
  now: Date;
  oldestFactAt: string | null;
  logClockAhead: number;
  setAsideRows: number;
  overdueTables: number;
  brandsWithWallets: string[];
  walletCalls: PendingCalls[];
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
    const { wasRestored, now, oldestFactAt, overdueTables, brandsWithWallets, walletCalls } = backlogs;
    const { metrics } = this;
    metrics.recoveryNeeded.set(Number(wasRestored));
    const logLagMs = now.getTime() - Date.parse(oldestFactAt ?? '');
    metrics.logLag.set(logLagMs > 0 ? logLagMs / 1000 : 0);
    metrics.logClockAhead.set(Math.max(backlogs.logClockAhead, 0));
    metrics.setAsideRows.set(backlogs.setAsideRows);
    metrics.overdueTables.set(overdueTables);
    for (const brandId of [null, ...brandsWithWallets])
      this.setWalletBacklog(
        brandId,
        walletCalls.filter((calls) => calls.brandId === brandId),
      );
  }

  private setWalletBacklog(brandId: string | null, pending: PendingCalls[]): void {
    const { metrics } = this;
    const brand = brandLabel(brandId);
    metrics.heldWalletCalls.set(
      brand,
      pending.reduce((sum, { held }) => sum + held, 0),
    );
    metrics.walletLag.set(brand, Math.max(0, ...pending.map(({ lagSeconds }) => lagSeconds ?? 0)));
    for (const kind of WALLET_CALL_KINDS) {
      const count = pending.find((calls) => calls.kind === kind)?.count ?? 0;
      metrics.pendingWalletCalls.set({ kind, ...brand }, count);
    }
  }

  private countRounds({ facts }: Commit): void {
    for (const fact of facts) {
      if (fact.type === 'solo-round') this.metrics.rounds.inc({ kind: 'solo' });
      if (fact.type === 'round-finished')
        this.metrics.rounds.inc({ kind: fact.voidCause ? 'void' : 'shared' });
    }
  }
}
