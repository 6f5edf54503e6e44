import type { Findings } from '../support/findings.js';
import { Counter } from '../support/counter.js';
import { type AccountRound, accountRoundName } from './check-play.js';
import type { Acknowledgements } from './acknowledgements.js';
import type { Rows } from './rows.js';

/** Returns each account's payouts minus its stakes. */
export function winningsOf(accountRounds: Map<string, AccountRound>): Counter {
  const winnings = new Counter();
  for (const { accountId, staked, owed } of accountRounds.values()) winnings.add(accountId, owed - staked);
  return winnings;
}

function checkLedger({ ledger }: Rows, accountRounds: Map<string, AccountRound>, findings: Findings): void {
  const entries = new Counter();
  const balances = new Counter();
  const staked = new Counter();
  const paid = new Counter();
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
    const name = accountRoundName(accountId, roundId);
    if (!accountRounds.has(name)) findings.add('Money moved without a bet', `${subject}: ${kind} ${amount}`);
    (kind === 'stake' ? staked : paid).add(name, amount);
  }
  for (const [name, accountRound] of accountRounds) {
    findings.compare('The ledger took the wrong stake', name, -staked.of(name), accountRound.staked);
    findings.compare('The ledger paid the wrong amount', name, paid.of(name), accountRound.owed);
  }
}

export function checkMoney(
  rows: Rows,
  accountRounds: Map<string, AccountRound>,
  acknowledged: Acknowledgements,
  findings: Findings,
): void {
  checkLedger(rows, accountRounds, findings);
  const winnings = winningsOf(accountRounds);
  for (const { id, balance, openStakes } of rows.accounts) {
    findings.compare('Stakes are still held', id, openStakes, 0);
    if (balance === null) continue;
    const expected = (acknowledged.transferred.get(id) ?? 0) + winnings.of(id);
    findings.compare('A balance does not add up', id, balance, expected);
  }
}
