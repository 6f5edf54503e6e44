import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { BrandRow } from '#casino';
import { Loops } from '../background/loops.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Logger } from '../observability/logger.js';
import { decryptBrandWallet } from '../secrets/brand-wallet.js';
import { SecretCipher } from '../secrets/encryption.js';
import { Writer } from '../writes/writer.js';
import { WalletClient, type WalletClientOptions } from './wallet-client.js';
import { WalletMonitor } from './wallet-monitor.js';

/** This instance sees within this time that another instance has changed a brand. */
const READ_EVERY_MS = 1000;

const BRANDS = 'SELECT id, "walletUrl", "sealedWalletSecrets" FROM brand';
type WalletConfig = Pick<BrandRow, 'id' | 'walletUrl' | 'sealedWalletSecrets'>;

/** Holds a client for each brand's wallet, and the house's under null. No wallet is ever a fallback for another. */
@Injectable()
export class WalletClients implements OnApplicationShutdown {
  private readonly clients = new Map<string | null, WalletClient>();
  private readonly configs = new Map<string, WalletConfig>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly cipher: SecretCipher,
    private readonly logger: Logger,
    private readonly monitor: WalletMonitor,
    writer: Writer,
    loops: Loops,
  ) {
    if (settings.wallet) this.add(null, settings.wallet);
    const loop = loops.add({
      name: "Reading the brands' wallets",
      pauseMs: READ_EVERY_MS,
      step: async () => {
        for (const config of await database.query<WalletConfig>(BRANDS)) this.configure(config);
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

  /** Works like `get`, but also finds a wallet that another instance has only just stored. */
  async find(brandId: string | null): Promise<WalletClient | undefined> {
    if (brandId !== null && !this.clients.has(brandId)) {
      for (const config of await this.database.read<WalletConfig>(`${BRANDS} WHERE id = $1`, [brandId]))
        this.configure(config);
    }
    return this.clients.get(brandId);
  }

  private add(brandId: string | null, options: WalletClientOptions): void {
    this.clients.set(brandId, new WalletClient(options));
    this.monitor.addWallet(brandId);
  }

  /** A client that is replaced finishes its calls, and its connections then close as idle. */
  private configure(config: WalletConfig): void {
    const { id, walletUrl: url, sealedWalletSecrets } = config;
    const known = this.configs.get(id);
    if (known?.walletUrl === url && known.sealedWalletSecrets === sealedWalletSecrets) return;
    this.configs.set(id, config);
    this.clients.delete(id);
    if (!url || !sealedWalletSecrets) return;
    const wallet = decryptBrandWallet(this.cipher, config);
    if (wallet?.url) {
      this.add(id, { url: wallet.url, secret: wallet.secrets, timeoutMs: this.settings.walletTimeoutMs });
    } else {
      this.logger.error(
        `The wallet of brand ${id} is not called until its walletSecrets are set again`,
        'They are damaged. If its walletUrl had a password, set that URL again too.',
        { brandId: id },
      );
    }
  }
}
