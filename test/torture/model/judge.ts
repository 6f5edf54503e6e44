import type { Findings } from '../findings.js';
import { Tally } from '../tally.js';
import { judgeMoney } from './judge-money.js';
import { judgePlay } from './judge-play.js';
import { judgePromises } from './judge-promises.js';
import { judgeWallet, type WalletBooks } from './judge-wallet.js';
import type { Promises } from './promises.js';
import type { Rows } from './rows.js';

export function judge(rows: Rows, promises: Promises, wallet: WalletBooks, findings: Findings): void {
  judgePromises(rows, promises, findings);
  const spots = judgePlay(rows, findings);
  judgeMoney(rows, spots, promises, findings);
  judgeWallet(rows, spots, wallet, findings);
}

/** What there was to judge, so that a reader can see that a pass was not an empty one. */
export function takeStock(rows: Rows): Tally {
  const stock = new Tally();
  for (const { mode, voidCause } of rows.rounds)
    stock.add(voidCause ? `voids by ${voidCause}` : `${mode} rounds`);
  stock.add('bets', rows.bets.length);
  stock.add('cancels', rows.settlements.filter(({ refundCause }) => refundCause === 'cancel').length);
  stock.add('transfers', rows.ledger.filter(({ roundId }) => roundId === null).length);
  stock.add('rule versions', rows.ruleVersions.length);
  for (const { kind, status } of rows.walletCalls) stock.add(`${kind}s ${status}`);
  return stock;
}
