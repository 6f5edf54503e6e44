import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { BrandRow } from '#casino';
import { Loops } from '../background/loops.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Logger } from '../observability/logger.js';
import { ownerOfWalletSecrets, Sealer } from '../secrets/encryption.js';
import { Writer } from '../writes/writer.js';
import { WalletClient } from './wallet-client.js';

/** How soon a brand's change on another instance is seen. */
const READ_EVERY_MS = 1000;

const BRANDS = 'SELECT id, "walletUrl", "sealedWalletSecrets" FROM brand';
type Terms = Pick<BrandRow, 'id' | 'walletUrl' | 'sealedWalletSecrets'>;

/** A client for each brand's wallet, and under null for the house's. None ever stands in for another. */
@Injectable()
export class WalletClients implements OnApplicationShutdown {
  private readonly clients = new Map<string | null, WalletClient>();
  private readonly adopted = new Map<string, Terms>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,

    private readonly sealer: Sealer,
    private readonly logger: Logger,
    writer: Writer,
    loops: Loops,
  ) {
    if (settings.wallet) this.clients.set(null, new WalletClient(settings.wallet));
    const loop = loops.add({
      name: "Reading the brands' wallets",
      pauseMs: READ_EVERY_MS,
      step: async () => {
        for (const terms of await database.query<Terms>(BRANDS)) this.adopt(terms);
      },
    });
    writer.afterCommit((commit) => {
      if (commit.touches('brand')) loop.wake();
    });
  }

  get brandIds(): (string | null)[] {
    return [...this.clients.keys()];
  }

  onApplicationShutdown(): void {
    for (const client of this.clients.values()) client.close();
  }

  get(brandId: string | null): WalletClient | undefined {
    return this.clients.get(brandId);
  }

  /** Like `get`, but also finds a wallet that another instance has only just stored. */
  async find(brandId: string | null): Promise<WalletClient | undefined> {
    if (brandId !== null && !this.clients.has(brandId)) {
      for (const terms of await this.database.read<Terms>(`${BRANDS} WHERE id = $1`, [brandId]))
        this.adopt(terms);
    }
    return this.clients.get(brandId);
  }

  /** A client that is replaced finishes its calls, and its connections then close as idle. */
  private adopt(terms: Terms): void {
    const { id, walletUrl: url, sealedWalletSecrets: sealed } = terms;
    const known = this.adopted.get(id);
    if (known?.walletUrl === url && known.sealedWalletSecrets === sealed) return;
    this.adopted.set(id, terms);
    this.clients.delete(id);
    if (!url || !sealed) return;
    try {
      const secret = this.sealer.open(sealed, ownerOfWalletSecrets(id)).toString();
      const timeoutMs = this.settings.walletTimeoutMs;
      this.clients.set(id, new WalletClient({ url, secret, timeoutMs, strict: true }));
    } catch (error) {
      this.logger.error(
        `The wallet of brand ${id} is not called until its walletSecrets are set again`,
        error,
      );
    }
  }
}
