import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { endSession, invalid, refreshSession, Refusal, type SessionRow, startSession } from '#casino';
import type { Token } from '../accounts/account.dto.js';
import { AccountsService, brandFor, checkRepeated, keyNameOf } from '../accounts/accounts.service.js';
import type { Caller } from '../auth/caller.js';
import type { TokenClaims } from '../auth/credentials.js';
import { Settings } from '../config/settings.js';
import { ownerOfWalletToken, Sealer } from '../secrets/encryption.js';
import { changedRows, type CommandResult } from '../writes/command-result.js';
import { Writer } from '../writes/writer.js';
import { readSession } from './read-sessions.js';
import { type NewSession, type Session, type StartedSession, toSession } from './session.dto.js';

/** The token is signed later, so that it is never stored. */
interface Launch {
  session: Session;
  claims: TokenClaims;
}

type Bettor = { accountId: string; account?: Parameters<typeof startSession>[1] };

const DEFAULT_TTL_SECONDS = 3600;

/** A `returnUrl` may name the person, so no stored answer holds it. */
const toStore = (session: Session): Session => ({ ...session, returnUrl: null });

function claimsIn(result: CommandResult, keyName: string | undefined): TokenClaims {
  const { id: sessionId, accountId, expiresAt } = changedRows(result, 'session')[0] as SessionRow;
  const { tokenEpoch } = result.state.get('account', accountId);
  return { accountId, tokenEpoch, expiresAtMs: Date.parse(expiresAt), sessionId, keyName };
}

@Injectable()
export class SessionsService implements OnModuleInit {
  private ownUrl = '';

  constructor(
    private readonly accounts: AccountsService,
    private readonly writer: Writer,
    private readonly sealer: Sealer,
    private readonly settings: Settings,
    private readonly host: HttpAdapterHost,
  ) {}

  /** The address is noted once, since a server that is stopping has none, yet still finishes its requests. */
  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.server.once('listening', () => {
      this.ownUrl = fastify.listeningOrigin.replace(/\/\/(0\.0\.0\.0|\[::\]):/, '//localhost:');
    });
  }

  async start(body: NewSession, caller: Caller): Promise<StartedSession> {
    if (body.tableId) await this.accounts.readerOf(caller).get('game_table', { id: body.tableId });
    const { session, claims } = await this.launch(body, caller).catch((error: unknown) => {
      // Another launch has just made the account, so a second look finds it.
      if (error instanceof Refusal && error.code === 'already-exists') return this.launch(body, caller);
      throw error;
    });
    const { token, expiresAt } = await this.accounts.sign(claims);
    // The link never comes from the Host header, which the client chooses.
    const launchUrl = `${this.settings.publicUrl ?? this.ownUrl}/#token=${token}`;
    return { ...session, token, expiresAt, launchUrl };
  }

  async refresh(id: string, caller: Caller): Promise<Token> {
    const session = await readSession(this.accounts.readerOf(caller), id);
    if (caller.role !== 'account' || caller.sessionId !== id) {
      throw new Refusal('forbidden', "Only the session's own token may refresh it.");
    }
    const claims = await this.writer.execute(refreshSession(session), caller, {
      fingerprint: ['refresh-session', id],
      toResponse: (result) => claimsIn(result, caller.keyName),
    });
    return this.accounts.sign(claims);
  }

  async end(id: string, caller: Caller): Promise<Session> {
    const row = await readSession(this.accounts.readerOf(caller), id);
    return this.writer.execute(endSession(row, 'asked'), caller, {
      fingerprint: ['end-session', id],
      toResponse: ({ state, now }) => toSession(state.get('session', id), now),
      toStoredResponse: toStore,
      fromStoredResponse: (stored: Session) => ({ ...stored, returnUrl: row.returnUrl }),
    });
  }

  private async launch(body: NewSession, caller: Caller): Promise<Launch> {
    const { externalId, walletToken, returnUrl, ttlSeconds = DEFAULT_TTL_SECONDS } = body;
    const { tableId = null, locale = null, lossLimit = null, realityCheckSeconds = null } = body;
    const brandId = brandFor(caller, body.brandId);
    const { accountId, account } = await this.findBettor(body, brandId, caller);
    const terms = { tableId, locale, ttlSeconds, lossLimit, realityCheckSeconds };
    const sealedWalletToken = walletToken && this.sealer.seal(walletToken, ownerOfWalletToken(accountId));
    const erasable = [externalId, walletToken, returnUrl].map((value) => value !== undefined);

    return this.writer.execute(
      startSession({ accountId, ...terms, returnUrl, sealedWalletToken }, account),
      caller,
      {
        fingerprint: ['start-session', body.accountId, brandId, body.currency, body.wallet, terms, erasable],
        toResponse: (result) => ({
          session: toSession(changedRows(result, 'session')[0] as SessionRow, result.now),
          claims: claimsIn(result, keyNameOf(caller)),
        }),
        toStoredResponse: ({ session, claims }) => ({ session: toStore(session), claims }),
        fromStoredResponse: (stored: Launch) => this.relaunch(stored, body, caller),
      },
    );
  }

  private async relaunch({ session, claims }: Launch, body: NewSession, caller: Caller): Promise<Launch> {
    const reader = this.accounts.readerOf(caller);
    const {
      accountId,
      returnUrl,
      sealedWalletToken: sealed,
    } = await reader.get('session', { id: session.id });
    const { externalId } = await reader.get('account', { id: accountId });
    if (body.externalId) checkRepeated(externalId, body.externalId);
    checkRepeated(
      sealed && this.sealer.open(sealed, ownerOfWalletToken(accountId)).toString(),
      body.walletToken,
    );
    checkRepeated(returnUrl, body.returnUrl);
    return { session: { ...session, returnUrl }, claims };
  }

  /** Returns the account's id and, for an `externalId`, the terms on which the account is found or made. */
  private async findBettor(body: NewSession, brandId: string | undefined, caller: Caller): Promise<Bettor> {
    const { externalId, currency, wallet } = body;
    const reader = this.accounts.readerOf(caller);
    if (body.accountId) {
      const extra = (['externalId', 'currency', 'wallet'] as const).find((field) => body[field]);
      if (extra) throw invalid(extra, 'must be left out when accountId is given');
      if (brandId) await reader.get('account', { id: body.accountId, brandId });
      return { accountId: body.accountId };
    }
    if (!externalId) throw invalid('externalId', 'is missing. Give it with currency, or else give accountId');
    if (!currency) throw invalid('currency', 'is missing. An externalId has one account in each currency');

    const found = await reader.first('account', { externalId, currency, brandId: brandId ?? null });
    if (!found && wallet) await this.accounts.checkWallet(wallet, brandId);
    const accountId = found?.id ?? randomUUID();
    return { accountId, account: { accountId, externalId, currency, brandId, wallet } };
  }
}
