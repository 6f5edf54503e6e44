import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { errors, jwtVerify, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { Refusal, type KeyScope } from '#casino';
import { Database } from '../database/database.js';
import { type MasterKey, Secrets } from '../secrets/secrets.js';
import type { AccountCaller, Caller, ScopedKeyCaller } from './caller.js';

export type TokenClaims = Omit<AccountCaller, 'role'>;

const expired = (): Refusal => new Refusal('unauthenticated', 'This token has expired. Ask for a new one.');

/** Secrets are looked up by hash, so that the time of a lookup reveals nothing about them. */
const digestOf = (secret: string): string => hash('sha256', secret, 'base64');

interface JwtPayload {
  sub: string;
  epoch: number;
  exp: number;
  sid?: string;
  key?: string;
}

async function verifyJwt(token: string, key: MasterKey): Promise<{ payload: JwtPayload; key: MasterKey }> {
  const options = { algorithms: ['HS256'], requiredClaims: ['sub', 'epoch', 'exp'] };
  return { payload: (await jwtVerify<JwtPayload>(token, key.tokenKey, options)).payload, key };
}

/** Marks the keys that were made through the API. Only a secret with this prefix is looked up in the database. */
const KEY_PREFIX = 'bkey_';

/** A revoked key must stop working within two seconds, so a key is cached for one. */
const KEY_CACHE_MS = 1000;

export function generateKey(): { key: string; keyHash: string } {
  const key = KEY_PREFIX + randomBytes(32).toString('base64url');
  return { key, keyHash: digestOf(key) };
}

@Injectable()
export class Credentials {
  private readonly settingsKeys = new Map<string, Caller>();
  /** Caches signature checks, which cost more than dealing a hand. Revocation is still checked on every request. */
  private readonly verifiedTokens = new LRUCache<string, AccountCaller>({ max: 50_000 });

  /** Caches the keys by hash and by name. A revoked or unknown key is not cached. */
  private readonly scopedKeys = new LRUCache<string, ScopedKeyCaller, { keyHash: string } | { id: string }>({
    max: 10_000,
    ttl: KEY_CACHE_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (_, __, { context }) => {
      const row = await this.database.prisma.apiKey.findFirst({ where: { ...context, revokedAt: null } });
      return row
        ? { role: 'key', name: row.id, scopes: row.scopes as KeyScope[], brandId: row.brandId }
        : undefined;
    },
  });

  constructor(
    private readonly secrets: Secrets,
    private readonly database: Database,
  ) {
    for (const { name, key } of secrets.operatorKeys)
      this.settingsKeys.set(digestOf(key), { role: 'operator', name });
    for (const { name, key } of secrets.auditorKeys)
      this.settingsKeys.set(digestOf(key), { role: 'auditor', name });
  }

  /** The same claims give the same token, so a repeated request gets its token again although none is stored. */
  async signToken(claims: TokenClaims): Promise<{ token: string; expiresAt: string }> {
    const { accountId, tokenEpoch, expiresAtMs, sessionId, keyName } = claims;
    const payload = {
      sub: accountId,
      epoch: tokenEpoch,
      exp: expiresAtMs / 1000,
      sid: sessionId,
      key: keyName,
    };
    const token = await new SignJWT(payload)
      .setProtectedHeader({ alg: 'HS256' })
      .sign(this.secrets.activeKey.tokenKey);
    return { token, expiresAt: new Date(expiresAtMs).toISOString() };
  }

  async identify(secret: string): Promise<Caller> {
    const digest = digestOf(secret);
    const known =
      this.settingsKeys.get(digest) ?? this.verifiedTokens.get(this.secrets.activeKey.check + digest);
    const scoped =
      !known && secret.startsWith(KEY_PREFIX)
        ? await this.scopedKeys.fetch(`hash ${digest}`, { context: { keyHash: digest } })
        : undefined;
    const caller = known ?? scoped ?? (await this.verify(secret, digest));
    if (caller.role !== 'account') return caller;
    if (caller.expiresAtMs <= Date.now()) throw expired();
    if (caller.keyName && (await this.isRevoked(caller.keyName))) {
      throw new Refusal('unauthenticated', 'The key that issued this token was revoked. Ask for a new one.');
    }
    return caller;
  }

  /** Returns whether a key that was made through the API has been revoked. */
  async isRevoked(name: string): Promise<boolean> {
    return (await this.scopedKeys.fetch(`name ${name}`, { context: { id: name } })) === undefined;
  }

  private async verify(token: string, digest: string): Promise<AccountCaller> {
    try {
      const [newest] = this.secrets.masterKeys;
      const { activeKey } = this.secrets;
      // Another instance may have started to sign with a new master key a moment before this one.
      const { payload, key } = await verifyJwt(token, activeKey).catch((error: unknown) => {
        if (activeKey === newest || !(error instanceof errors.JWSSignatureVerificationFailed)) throw error;
        return verifyJwt(token, newest);
      });
      const expiresAtMs = Math.round(payload.exp * 1000);
      const caller: AccountCaller = {
        role: 'account',
        accountId: payload.sub,
        tokenEpoch: payload.epoch,
        expiresAtMs,
        sessionId: payload.sid,
        keyName: payload.key,
      };
      this.verifiedTokens.set(key.check + digest, caller);
      return caller;
    } catch (error) {
      if (error instanceof errors.JWTExpired) throw expired();
      throw new Refusal(
        'unauthenticated',
        'This is not a key or token of this service. Check that it is whole, and not revoked.',
      );
    }
  }
}
