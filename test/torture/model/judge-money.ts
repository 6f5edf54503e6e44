import type { Findings } from '../findings.js';
import { Tally } from '../tally.js';
import { type Spot, spotName } from './judge-play.js';
import type { Promises } from './promises.js';
import type { Rows } from './rows.js';

/** What each account has won, less what it has staked. */
export function winningsOf(spots: Map<string, Spot>): Tally {
  const winnings = new Tally();
  for (const { accountId, staked, owed } of spots.values()) winnings.add(accountId, owed - staked);
  return winnings;
}

function judgeLedger({ ledger }: Rows, spots: Map<string, Spot>, findings: Findings): void {
  const entries = new Tally();
  const balances = new Tally();
  const staked = new Tally();
  const paid = new Tally();
  for (const { accountId, sequence, kind, amount, balanceAfter, roundId } of ledger) {
    const subject = `entry ${sequence} of ${accountId}`;
    entries.add(accountId);
    balances.add(accountId, amount);
    findings.compare('A ledger skips or repeats a number', subject, sequence, entries.of(accountId));
    if (balanceAfter !== null) {
      findings.compare('A running balance is wrong', subject, balanceAfter, balances.of(accountId));
      if (balanceAfter < 0) findings.add('An account was overdrawn', subject);
    }
    if (roundId === null) continue;
    const name = spotName(accountId, roundId);
    if (!spots.has(name)) findings.add('Money moved without a bet', `${subject}: ${kind} ${amount}`);
    (kind === 'stake' ? staked : paid).add(name, amount);
  }
  for (const [name, spot] of spots) {
    findings.compare('The ledger took the wrong stake', name, -staked.of(name), spot.staked);
    findings.compare('The ledger paid the wrong amount', name, paid.of(name), spot.owed);
  }
}

export function judgeMoney(
  rows: Rows,
  spots: Map<string, Spot>,
  promises: Promises,
  findings: Findings,
): void {
  judgeLedger(rows, spots, findings);
  const winnings = winningsOf(spots);
  for (const { id, balance, openStakes } of rows.accounts) {
    findings.compare('Stakes are still held', id, openStakes, 0);
    if (balance === null) continue;
    const expected = (promises.transferred.get(id) ?? 0) + winnings.of(id);
    findings.compare('A balance does not add up', id, balance, expected);
  }
}
