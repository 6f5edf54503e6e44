import { Counter, Gauge, Histogram, Registry } from 'prom-client';

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5];

/** A series of the house's wallet has no `brand`. */
export const brandLabel = (brandId: string | null | undefined): { brand?: string } =>
  brandId ? { brand: brandId } : {};

/** Every label takes its values from a short list. The only id in a label is a brand's, which the operator chooses. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = this.histogram('http_request_duration_seconds', 'Time to answer', SECONDS, [
    'method',
    'route',
    'status',
  ]);
  readonly refusals = this.counter('refusals_total', 'Requests refused', ['code']);
  readonly rounds = this.counter('rounds_total', 'Rounds finished', ['kind']);
  readonly batchSizes = this.histogram(
    'batch_size',
    'Commands committed together',
    [1, 2, 4, 8, 16, 32, 64, 128],
  );
  readonly queuedWrites = this.gauge('queued_writes', 'Commands waiting for a transaction');
  readonly connections = this.gauge('pool_connections', 'Database connections', ['pool', 'state']);
  readonly databaseUp = this.gauge('database_up', '1 while the database answers');
  readonly recoveryNeeded = this.gauge('recovery_needed', '1 while a restore keeps play stopped');
  readonly noSynchronousStandby = this.gauge(
    'no_synchronous_standby',
    '1 while BACCARAT_FAILOVER is synchronous and commits wait for no standby',
  );
  readonly logLag = this.gauge('log_lag_seconds', 'Age of the oldest record that waits for the audit log');
  readonly logClockAhead = this.gauge(
    'log_clock_ahead_seconds',
    "How far the log's time is ahead of the database's clock",
  );
  readonly setAsideRows = this.gauge(
    'set_aside_rows',
    'Rows of the journal that were not signed, up to 1,000',
  );
  readonly dealLag = this.histogram('timed_deal_lag_seconds', 'From closesAt to the deal', SECONDS);
  readonly overdueTables = this.gauge('overdue_tables', 'Tables whose next step is over two seconds late');
  readonly pendingWalletCalls = this.gauge('wallet_pending_calls', 'Wallet calls not yet confirmed', [
    'kind',
    'brand',
  ]);
  readonly heldWalletCalls = this.gauge(
    'wallet_held_calls',
    'Wallet calls that wait for a release after a restore',
    ['brand'],
  );
  readonly walletLag = this.gauge(
    'wallet_lag_seconds',
    'Age of the oldest pending wallet call that is not held',
    ['brand'],
  );
  readonly walletCalls = this.counter('wallet_calls_total', 'Attempts to call the wallet', [
    'kind',
    'outcome',
    'brand',
  ]);
  readonly walletSignatureRejections = this.counter(
    'wallet_signature_rejections_total',
    'Wallet calls that got 401',
    ['brand'],
  );
  readonly beaconUp = this.gauge('beacon_up', '1 while beacons arrive in time', ['chain']);
  readonly relayUp = this.gauge('beacon_relay_up', '1 while a relay serves true beacons', ['relay']);
  readonly streams = this.gauge('event_streams', 'Open event streams');

  constructor() {
    // Alerts watch these two, and Prometheus cannot see an increase in a series that begins above 0.
    for (const code of ['internal-error', 'unavailable']) this.refusals.inc({ code }, 0);
  }

  private counter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ name: `baccarat_${name}`, help, labelNames, registers: [this.registry] });
  }

  private gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    return new Gauge({ name: `baccarat_${name}`, help, labelNames, registers: [this.registry] });
  }

  private histogram(name: string, help: string, buckets: number[], labelNames: string[] = []): Histogram {
    return new Histogram({ name: `baccarat_${name}`, help, buckets, labelNames, registers: [this.registry] });
  }
}
