import type { Findings } from '../findings.js';
import { Tally } from '../tally.js';
import { type AccessHistory, judgeAccess } from './judge-access.js';
import { type Beacon, judgeBeacons } from './judge-beacons.js';
import { judgeFailovers, type Timeline } from './judge-failovers.js';
import { judgeKeys } from './judge-keys.js';
import { judgeLimits } from './judge-limits.js';
import { judgeMoney } from './judge-money.js';
import { judgePlay } from './judge-play.js';
import { judgePromises } from './judge-promises.js';
import { type Delivery, judgeRouting } from './judge-routing.js';
import { judgeWallet, type WalletBooks } from './judge-wallet.js';
import type { Promises } from './promises.js';
import type { Rows } from './rows.js';

/** What was seen outside the service. */
export interface Evidence {
  promises: Promises;
  announcements: Promises;
  access: AccessHistory;
  books: WalletBooks;
  deliveries: Delivery[];
  beacon: Beacon;
  timelines: Timeline[];
  /** Of the checkpoints that the watcher kept. */
  origins: string[];
}

export function judge(
  rows: Rows,
  { promises, announcements, access, books, deliveries, beacon, timelines, origins }: Evidence,
  findings: Findings,
): void {
  judgePromises(rows, { answered: promises.facts, announced: announcements.facts }, true, findings);
  judgeKeys(rows, [promises, announcements], findings);
  judgeFailovers(rows, timelines, origins, findings);
  const spots = judgePlay(rows, findings);
  judgeMoney(rows, spots, promises, findings);
  judgeWallet(rows, spots, books, findings);
  judgeRouting(rows, promises, deliveries, findings);
  judgeLimits(rows, findings);
  judgeBeacons(rows, beacon, findings);
  judgeAccess(rows, access, findings);
}

/** What there was to judge, so that a reader can see that a pass was not an empty one. */
export function takeStock(rows: Rows, { access, deliveries, announcements }: Evidence): Tally {
  const stock = new Tally();
  for (const { mode, beacon, voidCause } of rows.rounds)
    stock.add(voidCause ? `voids by ${voidCause}` : `${beacon ? 'beacon' : mode} rounds`);
  for (const { currency } of rows.bets) stock.add(`bets in ${currency}`);
  stock.add('kinds of bet', new Set(rows.bets.map(({ type }) => type)).size);
  for (const { finishCause } of rows.shoes)
    if (finishCause === 'failover') stock.add('shoes finished by failover');
  for (const { cause } of rows.recoveries) stock.add(`${cause ?? 'recovery'} records`);
  stock.add('keys in events', announcements.roundsByKey.size);
  stock.add('sessions', rows.sessions.length);
  stock.add('keys and tokens refused', access.credentials.filter(({ refusedAtMs }) => refusedAtMs).length);
  for (const { brandId } of deliveries) stock.add(`wallet calls to ${brandId ?? 'the house'}`);
  stock.add('cancels', rows.settlements.filter(({ refundCause }) => refundCause === 'cancel').length);
  stock.add('transfers', rows.ledger.filter(({ roundId }) => roundId === null).length);
  stock.add('rule versions', rows.ruleVersions.length);
  for (const { kind, status } of rows.walletCalls) stock.add(`${kind}s ${status}`);
  return stock;
}
