import type { Findings } from '../support/findings.js';
import type { Acknowledgements } from './acknowledgements.js';
import type { Rows } from './rows.js';

/** A request that reached a wallet, whatever its outcome. */
export interface Delivery {
  /** The brand that owns the wallet, or null for the house's wallet. */
  brandId: string | null;
  status: number;
  /** Missing if the wallet could not read it, or did not accept its signature. */
  call?: {
    type: string;
    accountId: string;
    currency: string;
    transactionId?: string;
    brandId?: string;
    externalId?: string;
    sessionId?: string;
    walletToken?: string;
    debitId?: string;
    debitIds?: string[];
    amount?: number;
    tableId?: string;
    roundId?: string;
    roundClosed?: boolean;
    reason?: string;
    bets?: { type: string; amount: number; id?: string; debitId?: string; payout?: number }[];
  };
}

/** Each call must reach its account's wallet, and carry its debit's session and that session's token. */
export function checkRouting(
  rows: Rows,
  acknowledged: Acknowledgements,
  deliveries: Delivery[],
  findings: Findings,
): void {
  const accounts = new Map(rows.accounts.map((account) => [account.id, account]));
  const sessionHolders = new Map(rows.sessions.map(({ id, accountId }) => [id, accountId]));
  // For a debit that placed no bet, the call itself is the only record of its session.
  const sessionsByDebit = new Map<string | null | undefined, string | null>([
    ...deliveries.flatMap(({ call }) =>
      call?.type === 'debit' ? [[call.transactionId, call.sessionId ?? null] as const] : [],
    ),
    ...rows.bets.flatMap(({ debitId, sessionId }) => (debitId ? [[debitId, sessionId] as const] : [])),
  ]);

  for (const { brandId, status, call } of deliveries) {
    // A killed instance can leave half a request behind, which is a 500.
    if (!call && status < 500)
      findings.add('A wallet turned a call away', `${status} at ${brandId ?? 'the house'}`);
    if (!call) continue;
    const { type, accountId, transactionId, sessionId = null } = call;
    const subject = `${type} ${transactionId ?? ''} of ${accountId}`;
    const account = accounts.get(accountId);
    if (account?.brandId !== brandId || account.balance !== null) {
      findings.add('A call reached the wrong wallet', `${subject} at ${brandId ?? 'the house'}`);
      continue;
    }
    const named = [
      call.brandId,
      call.externalId,
      call.currency,
      sessionHolders.get(sessionId ?? '') ?? accountId,
    ];
    const bettor = [brandId, account.externalId, account.currency, accountId];
    findings.compare('A call names the wrong bettor', subject, named.join(), bettor.join());
    const walletToken = acknowledged.walletTokens.get(sessionId ?? '') ?? null;
    findings.compare('A call bears the wrong walletToken', subject, call.walletToken ?? null, walletToken);
    const ofDebit = sessionsByDebit.get(call.debitIds?.at(-1) ?? call.debitId ?? transactionId);
    if (ofDebit !== undefined)
      findings.compare("A call is not in its debit's session", subject, sessionId, ofDebit);
  }
}
