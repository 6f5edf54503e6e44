import type { Findings } from '../support/findings.js';
import { Counter } from '../support/counter.js';
import type { Account } from './claims.js';
import { winningsOf } from './check-money.js';
import { type AccountRound, accountRoundName } from './check-play.js';
import type { Rows } from './rows.js';

/** The wallets' own records, which do not come from the service. */
export interface WalletRecords {
  /** Returns the change in an account's balance since the start. */
  gainOf: (account: Account) => number;
  /** The calls that the wallets applied, in order for each wallet. */
  applied: readonly {
    type: string;
    accountId: string;
    transactionId?: string;
    roundId?: string;
    amount?: number;
    debitId?: string;
    roundClosed?: boolean;
  }[];
}

function checkCalls({ walletCalls }: Rows, { applied }: WalletRecords, findings: Findings): void {
  const unmatched = new Set(applied.map(({ transactionId }) => transactionId));
  for (const { id, kind, status, lastError } of walletCalls) {
    const wasApplied = unmatched.delete(id);
    if (status === 'pending') {
      findings.add('A wallet call is still pending', `${kind} ${id}: ${lastError ?? 'no error'}`);
    } else if (status !== 'rolled-back' && wasApplied !== (status === 'confirmed')) {
      findings.add('The wallet disagrees about a call', `${kind} ${id} is stored as ${status}`);
    }
  }
  for (const id of unmatched) findings.add('The wallet took a call that is not stored', String(id));
}

export function checkWallet(
  rows: Rows,
  accountRounds: Map<string, AccountRound>,
  walletRecords: WalletRecords,
  findings: Findings,
): void {
  checkCalls(rows, walletRecords, findings);

  const rolledBack = new Set(walletRecords.applied.map(({ debitId }) => debitId));
  const debited = new Counter();
  const credited = new Counter();
  const closings = new Counter();
  for (const {
    type,
    accountId,
    transactionId = '',
    roundId = '',
    amount = 0,
    roundClosed,
  } of walletRecords.applied) {
    if (type === 'rollback' || rolledBack.has(transactionId)) continue;
    const name = accountRoundName(accountId, roundId);
    const subject = `${type} ${transactionId} of ${amount} for ${name}`;
    if (!accountRounds.has(name)) findings.add('The wallet moved money without a bet', subject);
    if (closings.of(name) > 0) findings.add('A wallet call came after the closing credit', subject);
    (type === 'debit' ? debited : credited).add(name, amount);
    if (roundClosed) closings.add(name);
  }

  const accountIds = new Set(rows.accounts.filter(({ balance }) => balance === null).map(({ id }) => id));
  for (const [name, { accountId, staked, owed }] of accountRounds) {
    if (!accountIds.has(accountId)) continue;
    findings.compare('The wallet was debited the wrong amount', name, debited.of(name), staked);
    findings.compare('The wallet was credited the wrong amount', name, credited.of(name), owed);
    findings.compare('A round does not have one closing credit', name, closings.of(name), 1);
  }
  const winnings = winningsOf(accountRounds);
  for (const account of rows.accounts) {
    const { id } = account;
    const expected = accountIds.has(id) ? winnings.of(id) : 0;
    findings.compare(
      'A balance at the wallet does not add up',
      `gain of ${id}`,
      walletRecords.gainOf(account),
      expected,
    );
  }
}
