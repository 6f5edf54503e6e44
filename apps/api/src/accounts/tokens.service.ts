import { Injectable } from '@nestjs/common';
import { issueToken, revokeTokens } from '#casino';
import { type Caller, issuersOf } from '../auth/caller.js';
import { Credentials, type StoredClaims } from '../auth/credentials.js';
import { Reader } from '../auth/reader.js';
import { Database } from '../database/database.js';
import { Writer } from '../writes/writer.js';
import { NewToken, Token } from './token.dto.js';

@Injectable()
export class TokensService {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly credentials: Credentials,
  ) {}

  /** The stored response holds only the token's claims, so the database never holds a usable token. */
  async issue(accountId: string, { ttlSeconds = 3600 }: NewToken, caller: Caller | null): Promise<Token> {
    await Reader.of(this.database, caller).checkBrandOwnsAccount(accountId);
    const claims = await this.writer.execute(issueToken(accountId, ttlSeconds), caller, {
      fingerprint: ['issue-token', accountId, ttlSeconds],
      toResponse: ({ state, now, recoveryId }) => ({
        accountId,
        tokenEpoch: state.get('account', accountId).tokenEpoch,
        recoveryId,
        expiresAtMs: Date.parse(now) + ttlSeconds * 1000,
        ...issuersOf(caller),
      }),
      fromStoredResponse: (stored: StoredClaims) =>
        this.credentials.claimsForRepeat(stored, stored.expiresAtMs - ttlSeconds * 1000, caller),
    });
    return this.credentials.signToken(claims);
  }

  async revokeAll(id: string, caller: Caller | null): Promise<void> {
    await Reader.of(this.database, caller).checkBrandOwnsAccount(id);
    await this.writer.execute(revokeTokens(id), caller, { toResponse: () => null });
  }
}
