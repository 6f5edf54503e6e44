import { setTimeout as sleep } from 'node:timers/promises';
import { generateWalletSecret } from '#api/wallet/wallet-signature';
import { type ReferenceWallet, startReferenceWallet } from '../../apps/cli/src/wallet/reference-wallet.js';
import type { Env } from '../../test/harness/instance.js';

const QUIET_MS = 1000;

/** A casino's wallet that counts its calls. Nobody bets through it, so each call asks for a balance. */
export class CountingWallet {
  /** The settings that make it the house's wallet. */
  env: Env = {};
  callCount = 0;
  mostAtOnce = 0;
  lastAnswerAtMs = NaN;
  private runningCount = 0;
  private reference?: ReferenceWallet;

  async start(delayMs: number): Promise<this> {
    const secret = generateWalletSecret();
    this.reference = await startReferenceWallet({
      secret,
      startingBalance: 1e9,
      misbehave: () => {
        this.callCount++;
        this.mostAtOnce = Math.max(this.mostAtOnce, ++this.runningCount);
        return { delayBeforeMs: delayMs };
      },
      onExchange: ({ call }) => {
        if (call) this.runningCount--;
        this.lastAnswerAtMs = Date.now();
      },
    });
    this.env = { BACCARAT_WALLET_URL: this.reference.url, BACCARAT_WALLET_SECRET: secret };
    return this;
  }

  /** Resolves once a second has passed without a new call. */
  async untilQuiet(): Promise<void> {
    let seenCount: number;
    do {
      seenCount = this.callCount;
      await sleep(QUIET_MS);
    } while (seenCount !== this.callCount);
  }

  resetCounts(): void {
    [this.callCount, this.mostAtOnce, this.lastAnswerAtMs] = [0, 0, NaN];
  }

  async close(): Promise<void> {
    await this.reference?.close();
  }
}
