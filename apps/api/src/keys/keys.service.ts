import { Injectable } from '@nestjs/common';
import { makeKey, Refusal, revokeKey, SCOPES } from '#casino';
import type { Caller } from '../auth/caller.js';
import { generateKey } from '../auth/credentials.js';
import { Reader } from '../auth/reader.js';
import { listByCreation } from '../http/list-by-creation.js';
import type { Page } from '../http/paging.js';
import { Secrets } from '../secrets/secrets.js';
import { Writer } from '../writes/writer.js';
import { Key, KeyQuery, MadeKey, NewKey, toKey } from './key.dto.js';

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
      toResponse: ({ state }) => ({ ...toKey(state.get('api_key', name)), key }),
      toStoredResponse: (made) => ({ ...made, key: null }),
      fromStoredResponse: (stored) => stored as MadeKey,
    });
  }

  list(reader: Reader, query: KeyQuery): Promise<Page<Key>> {
    return listByCreation(reader, 'api_key', query, toKey);
  }

  async get(reader: Reader, name: string): Promise<Key> {
    return toKey(await reader.get('api_key', { id: name }));
  }

  async revoke(name: string, caller: Caller): Promise<void> {
    await this.writer.execute(revokeKey(name), caller, { toResponse: () => null });
  }
}
