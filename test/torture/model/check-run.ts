import type { Findings } from '../support/findings.js';
import { Counter } from '../support/counter.js';
import { type AccessHistory, checkAccess } from './check-access.js';
import { type ArchivedRefusal, checkArchivedRefusals } from './check-archive.js';
import { type Beacon, checkBeacons } from './check-beacons.js';
import { checkFailovers, type Timeline } from './check-failovers.js';
import { checkKeys } from './check-keys.js';
import { checkLimits } from './check-limits.js';
import { checkMoney } from './check-money.js';
import { checkPlay } from './check-play.js';
import { checkAcknowledgements } from './check-acknowledgements.js';
import { checkRevenue, type RevenueLine } from './check-revenue.js';
import { type Delivery, checkRouting } from './check-routing.js';
import { checkSeats, type SeatHistory } from './check-seats.js';
import { checkWallet, type WalletRecords } from './check-wallet.js';
import { checkWalletBodies } from './check-wallet-bodies.js';
import type { Acknowledgements } from './acknowledgements.js';
import type { Rows } from './rows.js';

/** Everything that the run observed from outside the service. */
export interface Observations {
  acknowledged: Acknowledgements;
  announcements: Acknowledgements;
  access: AccessHistory;
  seats: SeatHistory[];
  walletRecords: WalletRecords;
  deliveries: Delivery[];
  beacon: Beacon;
  timelines: Timeline[];
  /** The origins of the checkpoints that the watcher kept. */
  origins: string[];
  /** The revenue report, as it was while history was archived. */
  revenue: RevenueLine[];
  archivedRefusals: ArchivedRefusal[];
}

export function checkRun(
  rows: Rows,
  {
    acknowledged,
    announcements,
    access,
    seats,
    walletRecords,
    deliveries,
    beacon,
    timelines,
    origins,
    revenue,
    archivedRefusals,
  }: Observations,
  findings: Findings,
): void {
  checkAcknowledgements(
    rows,
    { answered: acknowledged.claims, announced: announcements.claims },
    true,
    findings,
  );
  checkKeys(rows, [acknowledged, announcements], findings);
  checkFailovers(rows, timelines, origins, findings);
  const accountRounds = checkPlay(rows, findings);
  checkMoney(rows, accountRounds, acknowledged, findings);
  checkWallet(rows, accountRounds, walletRecords, findings);
  checkRouting(rows, acknowledged, deliveries, findings);
  checkWalletBodies(rows, deliveries, findings);
  checkLimits(rows, findings);
  checkBeacons(rows, beacon, findings);
  checkAccess(rows, access, findings);
  checkSeats(rows, seats, findings);
  checkRevenue(rows, revenue, findings);
  checkArchivedRefusals(rows, archivedRefusals, findings);
}

/** Counts what was checked, so that a reader can see that a passing run did real work. */
export function countCoverage(
  rows: Rows,
  { access, deliveries, announcements, seats }: Observations,
): Counter {
  const coverage = new Counter();
  for (const { mode, beacon, voidCause } of rows.rounds)
    coverage.add(voidCause ? `voids by ${voidCause}` : `${beacon ? 'beacon' : mode} rounds`);
  for (const { currency } of rows.bets) coverage.add(`bets in ${currency}`);
  coverage.add('kinds of bet', new Set(rows.bets.map(({ type }) => type)).size);
  for (const { finishCause } of rows.shoes)
    if (finishCause === 'failover' || finishCause === 'restart')
      coverage.add(`shoes finished by ${finishCause}`);
  for (const { cause } of rows.recoveries) coverage.add(`${cause ?? 'recovery'} records`);
  coverage.add('keys in events', announcements.roundsByKey.size);
  const settledInSeats = seats.flatMap(({ states }) => states.flatMap(({ settledBetIds }) => settledBetIds));
  coverage.add('settlements in seats', new Set(settledInSeats).size);
  coverage.add('sessions', rows.sessions.length);
  coverage.add('keys and tokens refused', access.credentials.filter(({ refusedAtMs }) => refusedAtMs).length);
  for (const { brandId } of deliveries) coverage.add(`wallet calls to ${brandId ?? 'the house'}`);
  coverage.add('cancels', rows.settlements.filter(({ refundCause }) => refundCause === 'cancel').length);
  coverage.add('transfers', rows.ledger.filter(({ roundId }) => roundId === null).length);
  coverage.add('rule versions', rows.ruleVersions.length);
  for (const { kind, status } of rows.walletCalls) coverage.add(`${kind}s ${status}`);
  return coverage;
}
