import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  endSession,
  invalid,
  type LaunchedAccount,
  notFound,
  refreshSession,
  Refusal,
  type SessionRow,
  startSession,
} from '#casino';
import { checkMatchesStored } from '../accounts/erasable-values.js';
import { Token } from '../accounts/token.dto.js';
import { brandOf, type Caller, issuersOf, type TokenClaims } from '../auth/caller.js';
import { type ClaimsToSign, Credentials, type StoredClaims } from '../auth/credentials.js';
import { Reader } from '../auth/reader.js';
import { accountFilter, resolveBrandId } from '../auth/row-visibility.js';
import { Database } from '../database/database.js';
import { PageUrls } from '../http/page-urls.js';
import { byId, type Page, Paging } from '../http/paging.js';
import { ownerOfWalletToken, SecretCipher } from '../secrets/encryption.js';
import { WalletService } from '../wallet/wallet.service.js';
import { changedRows, type CommandResult } from '../writes/command-result.js';
import { Writer } from '../writes/writer.js';
import {
  type NewSession,
  type Session,
  SessionQuery,
  type SessionReturn,
  type StartedSession,
  toSession,
} from './session.dto.js';

/** A started session and the claims of its token. The token is signed after the commit, so that it is never stored. */
interface Launch {
  session: Session;
  claims: ClaimsToSign;
}

interface StoredLaunch {
  session: Session;
  claims: StoredClaims;
}

/** The account of a new session. `account` holds the terms on which it is opened if it does not exist yet. */
interface SessionAccount {
  accountId: string;
  account?: LaunchedAccount;
}

const DEFAULT_TTL_SECONDS = 3600;

/** A `returnUrl` may identify the person, so a stored response never holds it. */
const toStoredSession = (session: Session): Session => ({ ...session, returnUrl: null });

/** Returns the session of a session's token. Such a token sees no other session of its account. */
const ownSessionOf = ({ caller }: Reader): string | undefined =>
  caller?.role === 'account' ? caller.sessionId : undefined;

function claimsIn(result: CommandResult, caller: Caller): TokenClaims {
  const { id: sessionId, accountId, expiresAt } = changedRows(result, 'session')[0] as SessionRow;
  const { tokenEpoch } = result.state.get('account', accountId);
  return { accountId, tokenEpoch, expiresAtMs: Date.parse(expiresAt), sessionId, ...issuersOf(caller) };
}

@Injectable()
export class SessionsService {
  constructor(
    private readonly database: Database,
    private readonly credentials: Credentials,
    private readonly wallet: WalletService,
    private readonly writer: Writer,
    private readonly cipher: SecretCipher,
    private readonly pageUrls: PageUrls,
  ) {}

  async start(body: NewSession, caller: Caller): Promise<StartedSession> {
    const { session, claims } = await this.launch(body, caller).catch((error: unknown) => {
      // A concurrent request has just opened the account, so a second attempt finds it.
      if (error instanceof Refusal && error.code === 'already-exists') return this.launch(body, caller);
      throw error;
    });
    const { token, expiresAt } = await this.credentials.signToken(claims);
    const { brandId } = await this.database.prisma.account.findUniqueOrThrow({
      where: { id: session.accountId },
      select: { brandId: true },
    });
    return { ...session, token, expiresAt, launchUrl: this.pageUrls.withToken('table', brandId, token) };
  }

  async list(reader: Reader, query: SessionQuery): Promise<Page<Session>> {
    const paging = new Paging(query);
    const accountId = accountFilter(reader.caller, query.accountId);
    const { where, ...window } = paging.byId({ accountId, brandId: query.brandId ?? brandOf(reader.caller) });
    const rows = await reader.many('session', {
      where: { AND: [where, { id: ownSessionOf(reader) }] },
      ...window,
    });
    const { data, nextCursor } = paging.page(rows, byId);
    return { data: await this.withEffectiveStatus(data), nextCursor };
  }

  async get(reader: Reader, id: string): Promise<Session> {
    return (await this.withEffectiveStatus([await this.getRow(reader, id)]))[0] as Session;
  }

  /** The link comes from the session's row, so nobody can put another in its place, and an erased one stays erased. */
  async getReturn(id: string, caller: Caller | null): Promise<SessionReturn> {
    const { status, returnUrl } = await this.get(Reader.of(this.database, caller), id);
    return { status, returnUrl };
  }

  async refresh(id: string, caller: Caller): Promise<Token> {
    const session = await this.getRow(Reader.of(this.database, caller), id);
    if (caller.role !== 'account' || caller.sessionId !== id) {
      throw new Refusal('forbidden', "Only the session's own token may refresh it.");
    }
    const claims = await this.writer.execute(refreshSession(session), caller, {
      fingerprint: ['refresh-session', id],
      toResponse: (result) => claimsIn(result, caller),
      fromStoredResponse: (stored: StoredClaims) =>
        this.credentials.claimsForRepeat(stored, Date.parse(session.startedAt), caller),
    });
    return this.credentials.signToken(claims);
  }

  async end(id: string, caller: Caller): Promise<Session> {
    const row = await this.getRow(Reader.of(this.database, caller), id);
    return this.writer.execute(endSession(row, 'asked'), caller, {
      fingerprint: ['end-session', id],
      toResponse: ({ state, now }) => toSession(state.get('session', id), now),
      toStoredResponse: toStoredSession,
      fromStoredResponse: (stored: Session) => ({ ...stored, returnUrl: row.returnUrl }),
    });
  }

  private async getRow(reader: Reader, id: string): Promise<SessionRow> {
    if ((ownSessionOf(reader) ?? id) !== id) throw notFound('session', id);
    return reader.get('session', { id });
  }

  /** Shows a session as ended once it has expired or its key has ended, even before `SessionSweeper` stores that. */
  private async withEffectiveStatus(rows: SessionRow[]): Promise<Session[]> {
    const active = rows.filter(({ endedAt }) => endedAt === null);
    const names = active.flatMap(({ by, operatorKeyId }) => (by && !operatorKeyId ? by : []));
    const ids = active.flatMap(({ operatorKeyId }) => operatorKeyId ?? []);
    const { apiKey, operatorKey } = this.database.prisma;
    const keys = names.length > 0 ? await apiKey.findMany({ where: { id: { in: names } } }) : [];
    const operatorKeys = ids.length > 0 ? await operatorKey.findMany({ where: { id: { in: ids } } }) : [];
    const keyEndedAt = ({ by, operatorKeyId }: SessionRow): Date | null | undefined =>
      operatorKeyId
        ? operatorKeys.find(({ id }) => id === operatorKeyId)?.endedAt
        : keys.find(({ id }) => id === by)?.revokedAt;
    const now = new Date().toISOString();
    return rows.map((row) =>
      toSession({ ...row, endedAt: row.endedAt ?? keyEndedAt(row)?.toISOString() ?? null }, now),
    );
  }

  private async launch(body: NewSession, caller: Caller): Promise<Launch> {
    const { externalId, walletToken, returnUrl, ttlSeconds = DEFAULT_TTL_SECONDS } = body;
    const { tableId = null, locale = null, lossLimit = null, realityCheckSeconds = null } = body;
    const brandId = resolveBrandId(caller, body.brandId);
    const { accountId, account } = await this.findAccount(body, brandId, caller);
    const terms = { tableId, locale, ttlSeconds, lossLimit, realityCheckSeconds };
    const sealedWalletToken = walletToken && this.cipher.encrypt(walletToken, ownerOfWalletToken(accountId));
    const [operatorKeyId] = issuersOf(caller).operatorKeyIds;
    const erasable = [externalId, walletToken, returnUrl].map((value) => value !== undefined);
    // Without a starting balance, the fingerprint must equal those that release 0.2.0 stored.
    const deposit = body.startingBalance === undefined ? [] : [body.startingBalance];

    return this.writer.execute(
      startSession({ accountId, ...terms, returnUrl, sealedWalletToken, operatorKeyId }, account),
      caller,
      {
        fingerprint: [
          'start-session',
          body.accountId,
          brandId,
          body.currency,
          body.wallet,
          terms,
          erasable,
          ...deposit,
        ],
        toResponse: (result) => ({
          session: toSession(changedRows(result, 'session')[0] as SessionRow, result.now),
          claims: claimsIn(result, caller),
        }),
        toStoredResponse: ({ session, claims }) => ({ session: toStoredSession(session), claims }),
        fromStoredResponse: (stored: StoredLaunch) => this.fromStoredLaunch(stored, body, caller),
      },
    );
  }

  private async fromStoredLaunch(
    { session, claims }: StoredLaunch,
    body: NewSession,
    caller: Caller,
  ): Promise<Launch> {
    const reader = Reader.of(this.database, caller);
    const { accountId, returnUrl, sealedWalletToken, startedAt, endedAt, operatorKeyId } = await reader.get(
      'session',
      { id: session.id },
    );
    const { externalId } = await reader.get('account', { id: accountId });
    if (body.externalId) checkMatchesStored(externalId, body.externalId);
    checkMatchesStored(
      sealedWalletToken && this.cipher.decrypt(sealedWalletToken, ownerOfWalletToken(accountId)).toString(),
      body.walletToken,
    );
    checkMatchesStored(returnUrl, body.returnUrl);
    // The token ends with its session, so it need not name a key that the session ends with.
    const isCovered =
      endedAt !== null || (caller.role === 'operator' && caller.operatorKeyId === operatorKeyId);
    return {
      session: { ...session, returnUrl },
      claims: await this.credentials.claimsForRepeat(
        claims,
        Date.parse(startedAt),
        isCovered ? null : caller,
      ),
    };
  }

  /** Finds the account that the request names, or chooses the id of a new one. */
  private async findAccount(
    body: NewSession,
    brandId: string | undefined,
    caller: Caller,
  ): Promise<SessionAccount> {
    const { externalId, currency, startingBalance } = body;
    const reader = Reader.of(this.database, caller);
    if (body.accountId) {
      const extra = (['externalId', 'currency', 'wallet', 'startingBalance'] as const).find(
        (field) => body[field],
      );
      if (extra) throw invalid(extra, 'must be left out when accountId is given');
      if (brandId) await reader.get('account', { id: body.accountId, brandId });
      return { accountId: body.accountId };
    }
    if (!externalId && !startingBalance)
      throw invalid('externalId', 'is missing. Give it with currency, or else give accountId');
    if (!currency) {
      const cause = externalId
        ? 'An externalId has one account in each currency'
        : 'A startingBalance needs one';
      throw invalid('currency', `is missing. ${cause}`);
    }
    if (startingBalance && body.wallet === 'operator')
      throw invalid('wallet', 'must be internal when startingBalance is given');
    const wallet = startingBalance ? 'internal' : body.wallet;

    const found = externalId
      ? await reader.first('account', { externalId, currency, brandId: brandId ?? null })
      : undefined;
    if (!found && wallet) await this.wallet.checkConfigured(wallet, brandId);
    const accountId = found?.id ?? randomUUID();
    return { accountId, account: { accountId, externalId, currency, brandId, wallet, startingBalance } };
  }
}
