import { Injectable } from '@nestjs/common';
import {
  type BrandRow,
  changeBrand,
  type Command,
  invalid,
  makeBrand,
  notFound,
  setBrandStatus,
} from '#casino';
import { BrandOrigins } from '../auth/brand-origins.js';
import type { Caller } from '../auth/caller.js';
import { Reader } from '../auth/reader.js';
import { listByCreation } from '../http/list-by-creation.js';
import { type Page, PageQuery } from '../http/paging.js';
import { decryptBrandWallet, encryptBrandWallet } from '../secrets/brand-wallet.js';
import { SecretCipher } from '../secrets/encryption.js';
import { Secrets } from '../secrets/secrets.js';
import { Writer } from '../writes/writer.js';
import { brandFingerprint, repeatsKeyedRequest } from './brand-fingerprint.js';
import {
  type Brand,
  type BrandChange,
  type BrandTerms,
  type NewBrand,
  redactWalletUrl,
  toBrand,
} from './brand.dto.js';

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
    return this.writer.execute<Brand>(makeBrand(id, this.withEncryptedWallet(id, terms)), caller, {
      fingerprint: caller.idempotency && (await brandFingerprint(body)),
      repeatsOlderRequest: (earlier, state) =>
        repeatsKeyedRequest(body, earlier, state.find('brand', id), this.secrets, this.cipher),
      toResponse: ({ state }) => toBrand(state.get('brand', id), caller),
      toStoredResponse: (brand) => ({ ...brand, walletUrl: undefined }),
      fromStoredResponse: (stored) => ({
        ...(stored as Brand),
        // A response that release 0.2.0 stored lacks the status, with which every brand starts.
        status: 'active',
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

  change(id: string, { status, ...terms }: BrandChange, caller: Caller): Promise<Brand> {
    const changesTerms = Object.values<unknown>(terms).some((value) => value !== undefined);
    // The stored wallet is read under the lock, so that two changes cannot undo each other.
    const command: Command = {
      needs: changeBrand(id, {}).needs,
      decide: (state, context, actor) => {
        const brand = state.find('brand', id);
        if (!brand) return [notFound('brand', id)];
        const change = changeBrand(
          id,
          this.withEncryptedWallet(id, terms, brand),
          Boolean(terms.walletSecrets),
        );
        return [
          ...(changesTerms ? change.decide(state, context, actor) : []),
          ...(status ? setBrandStatus(id, status).decide(state, context, actor) : []),
        ];
      },
    };
    return this.writer.execute(command, caller, {
      toResponse: ({ state }) => toBrand(state.get('brand', id), caller),
    });
  }

  /** The URL's password and the secrets are encrypted together, so a change of one needs the stored value of the other. */
  private withEncryptedWallet(
    id: string,
    { walletSecrets, ...terms }: BrandTerms,
    brand?: BrandRow,
  ): Parameters<typeof makeBrand>[1] {
    if (!terms.walletUrl && !walletSecrets) return { ...terms, sealedWalletSecrets: walletSecrets };

    const stored = brand && decryptBrandWallet(this.cipher, brand);
    const secrets = walletSecrets?.join() ?? stored?.secrets;
    if (!secrets) throw invalid('walletSecrets', 'is missing. A walletUrl needs them');
    const wallet = encryptBrandWallet(this.cipher, id, {
      url: terms.walletUrl ?? stored?.url ?? brand?.walletUrl ?? null,
      secrets,
    });
    // The decision refuses a null for a value that the brand has, so a null is passed on.
    return {
      ...terms,
      walletUrl: terms.walletUrl === null ? null : wallet.walletUrl,
      sealedWalletSecrets: walletSecrets === null ? null : wallet.sealedWalletSecrets,
    };
  }
}
