import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { changeBrand, makeBrand, makeCurrency, makeKey, Refusal, revokeKey, SCOPES } from '#casino';
import { BrandOrigins } from '../auth/brand-origins.js';
import type { Caller } from '../auth/caller.js';
import { generateKey } from '../auth/credentials.js';
import { type Currency, type NewCurrency, toCurrency } from '../currencies/currency.dto.js';
import { type MadeKey, type NewKey, toKey } from '../keys/key.dto.js';
import { ownerOfWalletSecrets, Sealer } from '../secrets/encryption.js';
import { Secrets } from '../secrets/secrets.js';
import { Writer } from '../writes/writer.js';
import { type Brand, type BrandChange, type NewBrand, shownUrl, toBrand } from './brand.dto.js';

@Injectable()
export class CasinosService {
  constructor(
    private readonly writer: Writer,
    private readonly sealer: Sealer,
    private readonly secrets: Secrets,
    origins: BrandOrigins,
  ) {
    writer.afterCommit(({ facts }) => {
      if (facts.some(({ type }) => type === 'brand-made' || type === 'brand-changed')) origins.forget();
    });
  }

  makeKey({ name, scopes: asked, brandId }: NewKey, caller: Caller): Promise<MadeKey> {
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

  async revokeKey(name: string, caller: Caller): Promise<void> {
    await this.writer.execute(revokeKey(name), caller, { toResponse: () => null });
  }

  /** The wallet's URL may hold a secret too, so a repeat takes it from its own request. */
  makeBrand({ id, ...terms }: NewBrand, caller: Caller): Promise<Brand> {
    const { name, origins, walletUrl = null, walletSecrets } = terms;
    // Keyed, so that the stored fingerprint cannot be used to test a guess.
    const walletDigest = createHmac('sha256', this.secrets.inForce.tokenKey)
      .update(JSON.stringify([walletUrl, walletSecrets]))
      .digest('hex');
    return this.writer.execute<Brand>(makeBrand(id, this.sealed(id, terms)), caller, {
      fingerprint: ['make-brand', id, name, origins, walletDigest],
      toResponse: ({ state }) => toBrand(state.get('brand', id), caller),
      toStoredResponse: (brand) => ({ ...brand, walletUrl: null }),
      fromStoredResponse: (stored) => ({ ...(stored as Brand), walletUrl: shownUrl(walletUrl, caller) }),
    });
  }

  changeBrand(id: string, terms: BrandChange, caller: Caller): Promise<Brand> {
    return this.writer.execute(changeBrand(id, this.sealed(id, terms)), caller, {
      toResponse: ({ state }) => toBrand(state.get('brand', id), caller),
    });
  }

  makeCurrency({ code, exponent, play = false }: NewCurrency, caller: Caller): Promise<Currency> {
    return this.writer.execute(makeCurrency({ code, exponent, play }), caller, {
      fingerprint: ['make-currency', code, exponent, play],
      toResponse: ({ state }) => toCurrency(state.get('currency', code)),
    });
  }

  private sealed(id: string, { walletSecrets, ...terms }: BrandChange): Parameters<typeof makeBrand>[1] {
    const sealedWalletSecrets =
      walletSecrets && this.sealer.seal(walletSecrets.join(), ownerOfWalletSecrets(id));
    return { ...terms, sealedWalletSecrets };
  }
}
