import type { Findings } from '../findings.js';
import { Tally } from '../tally.js';
import type { Account } from './facts.js';
import { winningsOf } from './judge-money.js';
import { type Spot, spotName } from './judge-play.js';
import type { Rows } from './rows.js';

/** The wallets' own side of the story. */
export interface WalletBooks {
  /** How far an account's balance is from where it began. */
  gainOf: (account: Account) => number;
  /** The calls that they took, each wallet's in order. */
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

function judgeCalls({ walletCalls }: Rows, { applied }: WalletBooks, findings: Findings): void {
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

export function judgeWallet(
  rows: Rows,
  spots: Map<string, Spot>,
  books: WalletBooks,
  findings: Findings,
): void {
  judgeCalls(rows, books, findings);

  const rolledBack = new Set(books.applied.map(({ debitId }) => debitId));
  const debited = new Tally();
  const credited = new Tally();
  const closings = new Tally();
  for (const {
    type,
    accountId,
    transactionId = '',
    roundId = '',
    amount = 0,
    roundClosed,
  } of books.applied) {
    if (type === 'rollback' || rolledBack.has(transactionId)) continue;
    const name = spotName(accountId, roundId);
    const subject = `${type} ${transactionId} of ${amount} for ${name}`;
    if (!spots.has(name)) findings.add('The wallet moved money without a bet', subject);
    if (closings.of(name) > 0) findings.add('A wallet call came after the closing credit', subject);
    (type === 'debit' ? debited : credited).add(name, amount);
    if (roundClosed) closings.add(name);
  }

  const accountIds = new Set(rows.accounts.filter(({ balance }) => balance === null).map(({ id }) => id));
  for (const [name, { accountId, staked, owed }] of spots) {
    if (!accountIds.has(accountId)) continue;
    findings.compare('The wallet was debited the wrong amount', name, debited.of(name), staked);
    findings.compare('The wallet was credited the wrong amount', name, credited.of(name), owed);
    findings.compare('A round does not have one closing credit', name, closings.of(name), 1);
  }
  const winnings = winningsOf(spots);
  for (const account of rows.accounts) {
    const { id } = account;
    const expected = accountIds.has(id) ? winnings.of(id) : 0;
    findings.compare(
      'A balance at the wallet does not add up',
      `gain of ${id}`,
      books.gainOf(account),
      expected,
    );
  }
}
