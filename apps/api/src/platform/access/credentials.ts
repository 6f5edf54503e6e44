import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { errors, jwtVerify, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { Secrets } from '../config/secrets.js';
import type { Bettor, Caller } from './caller.js';
import { Refusal } from '#casino';

export type TokenClaims = Omit<Bettor, 'role'>;

const expired = (): Refusal => new Refusal('unauthenticated', 'This token has expired. Ask for a new one.');

/** Looked up by hash, so that the time a lookup takes says nothing about a secret. */
const digestOf = (secret: string): string => hash('sha256', secret, 'base64');

@Injectable()
export class Credentials {
  private readonly keys = new Map<string, Caller>();
  /** Checking a signature costs more than dealing a hand. Revocation is checked afresh each time. */
  private readonly verifiedTokens = new LRUCache<string, Bettor>({ max: 50_000 });

  constructor(private readonly secrets: Secrets) {
    for (const { name, key } of secrets.operatorKeys)
      this.keys.set(digestOf(key), { role: 'operator', name });
    for (const { name, key } of secrets.auditorKeys) this.keys.set(digestOf(key), { role: 'auditor', name });
  }

  /** The same claims give the same token, so a repeated request can be answered without storing one. */
  sign({ accountId, tokenEpoch, expiresAtMs }: TokenClaims): Promise<string> {
    return new SignJWT({ sub: accountId, epoch: tokenEpoch, exp: expiresAtMs / 1000 })
      .setProtectedHeader({ alg: 'HS256' })
      .sign(this.secrets.tokenKey);
  }

  async identify(secret: string): Promise<Caller> {
    const digest = digestOf(secret);
    const caller =
      this.keys.get(digest) ?? this.verifiedTokens.get(digest) ?? (await this.verify(secret, digest));
    if (caller.role === 'account' && caller.expiresAtMs <= Date.now()) throw expired();
    return caller;
  }

  private async verify(token: string, digest: string): Promise<Bettor> {
    try {
      const { payload } = await jwtVerify<{ sub: string; epoch: number; exp: number }>(
        token,
        this.secrets.tokenKey,
        {
          algorithms: ['HS256'],
          requiredClaims: ['sub', 'epoch', 'exp'],
        },
      );
      const expiresAtMs = Math.round(payload.exp * 1000);
      const bettor: Bettor = {
        role: 'account',
        accountId: payload.sub,
        tokenEpoch: payload.epoch,
        expiresAtMs,
      };
      this.verifiedTokens.set(digest, bettor);
      return bettor;
    } catch (error) {
      if (error instanceof errors.JWTExpired) throw expired();
      throw new Refusal(
        'unauthenticated',
        'This is not a key or token of this service. Check that it is whole.',
      );
    }
  }
}
