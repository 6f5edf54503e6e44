import { Injectable } from '@nestjs/common';
import {
  type AccountRow,
  changeAccount,
  invalid,
  issueToken,
  type LedgerEntryRow,
  openAccount,
  revokeTokens,
  transfer,
} from '#casino';
import { Credentials } from '../platform/access/credentials.js';
import { type Requester, rowsIn } from '../store/job.js';
import { Writer } from '../store/writer.js';
import { Wallet } from '../wallet/wallet.js';
import {
  type Account,
  type AccountChange,
  type NewAccount,
  type NewToken,
  toAccount,
  type Token,
} from './account.dto.js';
import type { LedgerEntry, Transfer } from './ledger.dto.js';

@Injectable()
export class AccountsService {
  constructor(
    private readonly writer: Writer,
    private readonly credentials: Credentials,
    private readonly wallet: Wallet,
  ) {}

  open({ id, currency, wallet = 'internal' }: NewAccount, requester: Requester): Promise<Account> {
    if (wallet === 'operator' && !this.wallet.isConfigured) {
      throw invalid('wallet', 'can be operator only when the service is started with BACCARAT_WALLET_URL');
    }
    return this.writer.answer(openAccount({ accountId: id, currency, wallet }), requester, {
      request: ['open-account', id, currency, wallet],
      answer: ({ state }) => toAccount(state.get('account', id)),
    });
  }

  change(id: string, { status, reason }: AccountChange, requester: Requester): Promise<AccountRow> {
    return this.writer.answer(changeAccount(id, status, reason ?? null), requester, {
      request: [],
      answer: ({ state }) => state.get('account', id),
    });
  }

  transfer(accountId: string, terms: Transfer, requester: Requester): Promise<LedgerEntry> {
    const { kind, all, amount = all ? 'all' : undefined, reference = null, reason = null } = terms;
    if (all && kind !== 'withdrawal') throw invalid('all', 'is for withdrawals only');
    if (all && amount !== 'all') throw invalid('amount', 'must be left out when all is true');
    if (amount === undefined) throw invalid('amount', 'is missing. It must be a whole number of minor units');
    return this.writer.answer(transfer({ accountId, kind, amount, reference, reason }), requester, {
      request: ['transfer', accountId, terms],
      answer: (done) => rowsIn(done, 'ledger_entry')[0] as LedgerEntryRow,
    });
  }

  /** Only the claims are stored for a repeat, so that no usable token is. */
  async issueToken(accountId: string, { ttlSeconds = 3600 }: NewToken, requester: Requester): Promise<Token> {
    const claims = await this.writer.answer(issueToken(accountId, ttlSeconds), requester, {
      request: ['issue-token', accountId, ttlSeconds],
      answer: ({ state, now }) => ({
        accountId,
        tokenEpoch: state.get('account', accountId).tokenEpoch,
        expiresAtMs: Date.parse(now) + ttlSeconds * 1000,
      }),
    });
    return {
      token: await this.credentials.sign(claims),
      expiresAt: new Date(claims.expiresAtMs).toISOString(),
    };
  }

  async revokeTokens(id: string, requester: Requester): Promise<void> {
    await this.writer.answer(revokeTokens(id), requester, { request: [], answer: () => null });
  }
}
