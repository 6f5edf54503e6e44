import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Refusal, type KeyScope, tokenSessionEnded, tokenRevoked } from '#casino';
import { Database } from '../database/database.js';
import { SharedLookup } from '../database/shared-lookup.js';
import { type AccountCaller, type Caller, isEndedByRecovery, isLink, type Role } from './caller.js';
import { Credentials } from './credentials.js';
import { KeyUses } from './key-uses.js';
import { RateLimit } from './rate-limit.js';
import { PUBLIC, ROUTE_OPTIONS, type RouteOptions } from './route.js';

const CREDENTIALS = {
  operator: 'an operator key',
  auditor: 'an auditor key',
  account: 'an account token',
  link: "a link's token",
};

const LIVE_TOKENS = `
  SELECT place::integer, (SELECT "tokenEpoch" FROM account WHERE id = "accountId"), "recoveryId",
    (SELECT "endedAt" IS NULL FROM session WHERE id = "sessionId") AS "hasSession"
  FROM unnest($1::text[], $2::uuid[]) WITH ORDINALITY token ("accountId", "sessionId", place), installation`;

interface LiveToken {
  tokenEpoch: number | null;
  recoveryId: string | null;
  hasSession: boolean | null;
}

const bearerOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

/** Refuses a caller that has none of these roles, or a key that has none of these scopes. */
export function checkAllowed(caller: Caller, roles: Role[], scopes: KeyScope[]): void {
  if (caller.role === 'key') {
    if (scopes.some((scope) => caller.scopes.includes(scope))) return;
    const needed =
      scopes.length > 0
        ? `a key with the scope ${scopes.join(' or ')}`
        : roles.map((role) => CREDENTIALS[role]).join(' or ');
    throw new Refusal(
      'forbidden',
      `This needs ${needed}${scopes.length > 0 ? '' : ', and no scope allows it'}.`,
    );
  }
  const ownRole = isLink(caller) ? 'link' : caller.role;
  if (roles.includes(ownRole)) return;
  const needed = roles.map((role) => CREDENTIALS[role]).join(' or ');
  throw new Refusal('forbidden', `This needs ${needed}, not ${CREDENTIALS[ownRole]}.`);
}

/** The first guard. It identifies the caller, checks that the route allows it, and applies the rate limit. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly liveTokens: SharedLookup<LiveToken>;

  constructor(
    private readonly credentials: Credentials,
    private readonly rateLimit: RateLimit,
    private readonly keyUses: KeyUses,
    database: Database,
  ) {
    this.liveTokens = new SharedLookup(database.read, LIVE_TOKENS);
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = Reflect.getMetadata(ROUTE_OPTIONS, context.getHandler()) as RouteOptions | undefined;
    if (!route) throw new Refusal('forbidden', 'This route is open to nobody.');
    if (route.access === PUBLIC) return true;

    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (route.takesEndedToken && (await this.hasTokenOfSessionInPath(request))) {
      await this.rateLimit.countForSessionInPath(request);
      return true;
    }
    const caller = await this.identify(request, route);
    request.caller = caller;
    this.keyUses.note(caller);
    checkAllowed(caller, route.access, route.scopes ?? []);
    if (caller.role === 'account') {
      await this.rateLimit.count(request);
      // A write makes this check itself, under the account's lock.
      if (request.method !== 'POST') await this.checkNotRevoked(caller);
    }
    return true;
  }

  private async hasTokenOfSessionInPath(request: FastifyRequest): Promise<boolean> {
    const sessionId = await this.credentials.sessionIdOf(bearerOf(request) ?? '');
    return sessionId !== undefined && sessionId === (request.params as { id?: string }).id;
  }

  private async identify(request: FastifyRequest, route: RouteOptions): Promise<Caller> {
    const bearer = bearerOf(request);
    if (bearer) return this.credentials.identify(bearer);

    const token = (request.query as Record<string, unknown>).access_token;
    if (!route.takesTokenInQuery || typeof token !== 'string') {
      throw new Refusal('unauthenticated', 'Send a key or token in the header Authorization: Bearer …');
    }
    const caller = await this.credentials.identify(token);
    if (caller.role === 'account') return caller;
    throw new Refusal(
      'unauthenticated',
      'access_token takes an account token only. Send a key in the header.',
    );
  }

  private async checkNotRevoked({
    accountId,
    tokenEpoch,
    sessionId,
    recoveryId,
  }: AccountCaller): Promise<void> {
    const live = await this.liveTokens.find(accountId, sessionId ?? null);
    if (live?.tokenEpoch !== tokenEpoch || isEndedByRecovery({ sessionId, recoveryId }, live.recoveryId))
      throw tokenRevoked();
    if (sessionId && !live.hasSession) throw tokenSessionEnded();
  }
}
