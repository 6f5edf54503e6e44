import { Injectable } from '@nestjs/common';
import { type AccountRow, invalid } from '#casino';
import type { Caller } from '../auth/caller.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { SharedLookup } from '../database/shared-lookup.js';
import { SecretCipher } from '../secrets/encryption.js';
import { toWalletAccount, type WalletAccountRow } from './calls.js';
import { WalletBalances } from './wallet-balances.js';
import { WalletClients } from './wallet-clients.js';
import { WalletMonitor } from './wallet-monitor.js';
import { readReply, type WalletResult, type WalletCall } from './wallet-protocol.js';

/** How many debits and balance calls may wait for one wallet. Each wallet has its own limit. */
const MAX_IN_FLIGHT = 256;
/** Reading an account can fall back on the last known balance, so balance calls may use only half of the limit. */
const MAX_IN_FLIGHT_FOR_BALANCE = 128;
/** After a call has timed out, its instance has this long to store the result before another instance takes over. */
const GRACE_SECONDS = 5;

/** Finds nothing if the session has ended since its token was checked, because its `walletToken` may be gone. */
const WALLET_ACCOUNTS = `
  SELECT place::integer, "accountId", currency, "brandId", "externalId", "sessionId",
    (SELECT "sealedWalletToken" FROM session WHERE id = "sessionId")
  FROM unnest($1::text[], $2::uuid[]) WITH ORDINALITY asked ("accountId", "sessionId", place)
  CROSS JOIN LATERAL (SELECT * FROM account WHERE id = "accountId" OFFSET 0) account
  WHERE (SELECT "endedAt" FROM session WHERE id = "sessionId") IS NULL`;

/** Sends calls to the casinos' wallets. No transaction or database connection is held during a call. */
@Injectable()
export class WalletService {
  readonly takeOverAfterSeconds: number;
  private readonly accounts: SharedLookup<WalletAccountRow>;
  private readonly inFlightByBrand = new Map<string | null, number>();

  constructor(
    { walletTimeoutMs }: Settings,
    database: Database,
    private readonly cipher: SecretCipher,
    private readonly clients: WalletClients,
    private readonly balances: WalletBalances,
    private readonly monitor: WalletMonitor,
  ) {
    this.takeOverAfterSeconds = walletTimeoutMs / 1000 + GRACE_SECONDS;
    this.accounts = new SharedLookup(database.read, WALLET_ACCOUNTS);
  }

  /** Refuses a new account with an operator wallet if this instance cannot call that wallet. */
  async checkConfigured(kind: AccountRow['wallet'], brandId: string | undefined): Promise<void> {
    if (kind === 'internal' || (await this.clients.find(brandId ?? null))) return;
    const condition = brandId
      ? `brand ${brandId} has a walletUrl`
      : 'the service is started with BACCARAT_WALLET_URL';
    throw invalid('wallet', `can be operator only when ${condition}`);
  }

  /** Returns why a debit cannot be sent to this wallet now, or undefined if it can. */
  whyUnavailable(brandId: string | null): string | undefined {
    if (!this.clients.get(brandId))
      return brandId ? `Brand ${brandId} has no usable wallet.` : 'This instance has no BACCARAT_WALLET_URL.';
    return this.countInFlight(brandId) >= MAX_IN_FLIGHT
      ? "Too many calls to the casino's wallet are waiting."
      : undefined;
  }

  /**
   * Returns undefined when the wallet gives no balance. The call names the caller's session, if there is one. Seats show
   * the balance once `stored` has resolved.
   */
  async askBalance(
    accountId: string,
    caller?: Caller | null,
  ): Promise<{ balance: number; stored: Promise<void> } | undefined> {
    const sessionId = (caller?.role === 'account' ? caller.sessionId : null) ?? null;
    const row = await this.accounts.find(accountId, sessionId);
    if (!row || !(await this.clients.find(row.brandId))) return undefined;
    if (this.countInFlight(row.brandId) >= MAX_IN_FLIGHT_FOR_BALANCE) return undefined;

    // The time of the question is stored, so that the answer to a debit or credit that overlaps it counts as newer.
    const reportedAtMs = performance.now();
    const result = await this.sendForRequest({ type: 'balance', ...toWalletAccount(row, this.cipher) });
    if (result.outcome !== 'confirmed') return undefined;
    const { balance } = result;
    return { balance, stored: this.balances.record({ accountId, balance, reportedAtMs }) };
  }

  /** Sends a call for which a request is waiting. It counts towards the wallet's limit. */
  async sendForRequest(call: WalletCall): Promise<WalletResult> {
    const { brandId = null } = call;
    this.inFlightByBrand.set(brandId, this.countInFlight(brandId) + 1);
    try {
      return await this.send(call);
    } finally {
      this.inFlightByBrand.set(brandId, this.countInFlight(brandId) - 1);
    }
  }

  /** The call's `brandId` chooses the wallet. */
  async send(call: WalletCall): Promise<WalletResult> {
    const client = this.clients.get(call.brandId ?? null);
    if (!client) return { outcome: 'unknown', error: 'Not sent. Its wallet is not configured.' };
    const reply = await client.signAndPost(call);
    const result = readReply(call, reply);
    this.monitor.record(call, reply, result);
    return result;
  }

  private countInFlight(brandId: string | null): number {
    return this.inFlightByBrand.get(brandId) ?? 0;
  }
}
