import { Injectable } from '@nestjs/common';
import { changeBrand, makeBrand } from '#casino';
import { BrandOrigins } from '../auth/brand-origins.js';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { listByCreation } from '../http/list-by-creation.js';
import { type Page, PageQuery } from '../http/paging.js';
import { ownerOfWalletSecrets, SecretCipher } from '../secrets/encryption.js';
import { Secrets } from '../secrets/secrets.js';
import { Writer } from '../writes/writer.js';
import { brandFingerprint, repeatsKeyedRequest } from './brand-fingerprint.js';
import { type Brand, type BrandChange, type NewBrand, redactWalletUrl, toBrand } from './brand.dto.js';

@Injectable()
export class BrandsService {
  constructor(
    private readonly writer: Writer,
    private readonly cipher: SecretCipher,
    private readonly secrets: Secrets,
    origins: BrandOrigins,
  ) {
    writer.afterCommit(({ facts }) => {
      if (facts.some(({ type }) => type === 'brand-made' || type === 'brand-changed')) origins.clearCache();
    });
  }

  /** The wallet's URL may hold a secret, so the stored response omits it. A repeated request supplies it again. */
  async create(body: NewBrand, caller: Caller): Promise<Brand> {
    const { id, ...terms } = body;
    const { walletUrl = null } = terms;
    return this.writer.execute<Brand>(makeBrand(id, this.withEncryptedSecrets(id, terms)), caller, {
      fingerprint: caller.idempotency && (await brandFingerprint(body)),
      repeatsOlderRequest: (earlier, state) =>
        repeatsKeyedRequest(body, earlier, state.find('brand', id), this.secrets, this.cipher),
      toResponse: ({ state }) => toBrand(state.get('brand', id), caller),
      toStoredResponse: (brand) => ({ ...brand, walletUrl: undefined }),
      fromStoredResponse: (stored) => ({
        ...(stored as Brand),
        walletUrl: redactWalletUrl(walletUrl, caller),
      }),
    });
  }

  list(reader: Reader, query: PageQuery): Promise<Page<Brand>> {
    return listByCreation(reader, 'brand', query, (row) => toBrand(row, reader.caller));
  }

  async get(reader: Reader, id: string): Promise<Brand> {
    return toBrand(await reader.get('brand', { id }), reader.caller);
  }

  change(id: string, terms: BrandChange, caller: Caller): Promise<Brand> {
    return this.writer.execute(changeBrand(id, this.withEncryptedSecrets(id, terms)), caller, {
      toResponse: ({ state }) => toBrand(state.get('brand', id), caller),
    });
  }

  private withEncryptedSecrets(
    id: string,
    { walletSecrets, ...terms }: BrandChange,
  ): Parameters<typeof makeBrand>[1] {
    const sealedWalletSecrets =
      walletSecrets && this.cipher.encrypt(walletSecrets.join(), ownerOfWalletSecrets(id));
    return { ...terms, sealedWalletSecrets };
  }
}
