import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { changeBrand, makeBrand, makeCurrency, makeKey, Refusal, revokeKey, SCOPES } from '#casino';
import { BrandOrigins } from '../auth/brand-origins.js';
import type { Sender } from '../auth/caller.js';
import { generateKey } from '../auth/credentials.js';
import { Secrets } from '../secrets/secrets.js';
import { ownerOfWalletSecrets, Sealer } from '../secrets/encryption.js';
import { Writer } from '../writes/writer.js';
import { type Brand, type BrandChange, type NewBrand, shownUrl, toBrand } from './brand.dto.js';
import { type Currency, type NewCurrency, toCurrency } from '../currencies/currency.dto.js';
import { type MadeKey, type NewKey, toKey } from '../keys/key.dto.js';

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

  makeKey({ name, scopes: asked, brandId }: NewKey, sender: Sender): Promise<MadeKey> {
    if ([...this.secrets.operatorKeys, ...this.secrets.auditorKeys].some((each) => each.name === name)) {
      throw new Refusal('already-exists', `A key in the settings is named ${name}. Choose another name.`);
    }
    const terms = { name, scopes: SCOPES.filter((scope) => asked.includes(scope)), brandId: brandId ?? null };
    const { key, keyHash } = generateKey();
    return this.writer.answer<MadeKey>(makeKey({ ...terms, keyHash }), sender, {
      request: ['make-key', name, terms.scopes, terms.brandId],
      answer: ({ state }) => ({ ...toKey(state.get('api_key', name)), key }),
      memo: { shorten: (made) => ({ ...made, key: null }), rebuild: (stored) => stored as MadeKey },
    });
  }

  async revokeKey(name: string, sender: Sender): Promise<void> {
    await this.writer.answer(revokeKey(name), sender, { request: [], answer: () => null });
  }

  /** The wallet's URL may hold a secret too, so a repeat takes it from its own request. */
  makeBrand({ id, ...terms }: NewBrand, sender: Sender): Promise<Brand> {
    const { name, origins, walletUrl = null, walletSecrets } = terms;
    // Keyed, so that the stored fingerprint cannot be used to test a guess.
    const walletDigest = createHmac('sha256', this.secrets.inForce.tokenKey)
      .update(JSON.stringify([walletUrl, walletSecrets]))
      .digest('hex');
    return this.writer.answer<Brand>(makeBrand(id, this.sealed(id, terms)), sender, {
      request: ['make-brand', id, name, origins, walletDigest],
      answer: ({ state }) => toBrand(state.get('brand', id), sender.caller),
      memo: {
        shorten: (brand) => ({ ...brand, walletUrl: null }),
        rebuild: (stored) => ({ ...(stored as Brand), walletUrl: shownUrl(walletUrl, sender.caller) }),
      },
    });
  }

  changeBrand(id: string, terms: BrandChange, sender: Sender): Promise<Brand> {
    return this.writer.answer(changeBrand(id, this.sealed(id, terms)), sender, {
      request: [],
      answer: ({ state }) => toBrand(state.get('brand', id), sender.caller),
    });
  }

  makeCurrency({ code, exponent, play = false }: NewCurrency, sender: Sender): Promise<Currency> {
    return this.writer.answer(makeCurrency({ code, exponent, play }), sender, {
      request: ['make-currency', code, exponent, play],
      answer: ({ state }) => toCurrency(state.get('currency', code)),
    });
  }

  private sealed(id: string, { walletSecrets, ...terms }: BrandChange): Parameters<typeof makeBrand>[1] {
    const sealedWalletSecrets =
      walletSecrets && this.sealer.seal(walletSecrets.join(), ownerOfWalletSecrets(id));
    return { ...terms, sealedWalletSecrets };
  }
}
