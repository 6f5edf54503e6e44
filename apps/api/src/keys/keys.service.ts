import { Injectable } from '@nestjs/common';
import { makeKey, Refusal, revokeKey, SCOPES } from '#casino';
import type { Caller } from '../auth/caller.js';
import { generateKey } from '../auth/credentials.js';
import { Reader } from '../auth/reader.js';
import { listByCreation } from '../http/list-by-creation.js';
import type { Page } from '../http/paging.js';
import { Secrets } from '../secrets/secrets.js';
import { Writer } from '../writes/writer.js';
import { Key, KeyQuery, type KeyRecord, MadeKey, NewKey, toKeyRecord } from './key.dto.js';

// Sessions are counted in an index that holds only those that have not ended. A revoked key's sessions have ended, even
// before the sweeper stores that.
const USAGE = `
  SELECT "lastUsedAt", "tokenLastUsedAt", (
    SELECT count(*)::integer FROM session
    WHERE "by" = api_key.id AND "operatorKeyId" IS NULL AND "endedAt" IS NULL AND "expiresAt" > now()
      AND api_key."revokedAt" IS NULL) AS "liveSessions"
  FROM unnest($1::text[]) WITH ORDINALITY asked (name, place)
  LEFT JOIN api_key ON api_key.id = asked.name
  LEFT JOIN api_key_use ON "keyName" = api_key.id
  ORDER BY place`;

interface Usage {
  lastUsedAt: Date | null;
  tokenLastUsedAt: Date | null;
  liveSessions: number;
}

async function withUsage(reader: Reader, keys: KeyRecord[]): Promise<Key[]> {
  const usage = await reader.sql<Usage>(
    USAGE,
    keys.map(({ name }) => name),
  );
  return usage.map(({ lastUsedAt, tokenLastUsedAt, liveSessions }, index) => ({
    ...(keys[index] as KeyRecord),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
    tokenLastUsedAt: tokenLastUsedAt?.toISOString() ?? null,
    liveSessions,
  }));
}

@Injectable()
export class KeysService {
  constructor(
    private readonly writer: Writer,
    private readonly secrets: Secrets,
  ) {}

  create({ name, scopes: asked, brandId }: NewKey, caller: Caller): Promise<MadeKey> {
    if ([...this.secrets.operatorKeys, ...this.secrets.auditorKeys].some((each) => each.name === name)) {
      throw new Refusal('already-exists', `A key in the settings is named ${name}. Choose another name.`);
    }
    const terms = { name, scopes: SCOPES.filter((scope) => asked.includes(scope)), brandId: brandId ?? null };
    const { key, keyHash } = generateKey();
    return this.writer.execute<MadeKey>(makeKey({ ...terms, keyHash }), caller, {
      fingerprint: ['make-key', name, terms.scopes, terms.brandId],
      toResponse: ({ state }) => ({ ...toKeyRecord(state.get('api_key', name)), key }),
      toStoredResponse: (made) => ({ ...made, key: null }),
      fromStoredResponse: (stored) => stored as MadeKey,
    });
  }

  async list(reader: Reader, query: KeyQuery): Promise<Page<Key>> {
    const { data, nextCursor } = await listByCreation(reader, 'api_key', query, toKeyRecord);
    return { data: await withUsage(reader, data), nextCursor };
  }

  async get(reader: Reader, name: string): Promise<Key> {
    const key = toKeyRecord(await reader.get('api_key', { id: name }));
    return (await withUsage(reader, [key]))[0] as Key;
  }

  async revoke(name: string, caller: Caller): Promise<void> {
    await this.writer.execute(revokeKey(name), caller, { toResponse: () => null });
  }
}
