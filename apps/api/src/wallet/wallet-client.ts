import type { KeyObject } from 'node:crypto';
import type { Agent } from 'node:http';
import { readResponse, transportOf } from '#io/http-request';
import { readReply, type WalletResult, type WalletCall, type WalletReply } from './wallet-protocol.js';
import { signCall, type SignedCall, toSigningKeys } from './wallet-signature.js';

const MAX_ANSWER_BYTES = 16 * 1024;

// Below the five seconds after which many servers hang up. A debit sent into a closing connection costs a bet.
const IDLE_CONNECTION_MS = 4000;
const MAX_IDLE_CONNECTIONS = 1024;

export interface WalletClientOptions {
  url: string;
  /** One secret, or two with a comma between them, which both sign each call. */
  secret: string;
  /** For a whole call: connecting, sending and reading the answer. */
  timeoutMs: number;
}

/** Makes one attempt at a call. It never throws, never retries and follows no redirect. */
export class WalletClient {
  private readonly url: URL;
  private readonly keys: KeyObject[];
  private readonly timeoutMs: number;
  private readonly agent: Agent;

  constructor({ url, secret, timeoutMs }: WalletClientOptions) {
    this.url = new URL(url);
    this.keys = toSigningKeys(secret);
    this.timeoutMs = timeoutMs;
    this.agent = new (transportOf(this.url).Agent)({
      keepAlive: true,
      timeout: IDLE_CONNECTION_MS,
      maxFreeSockets: MAX_IDLE_CONNECTIONS,
    });
  }

  async send(call: WalletCall): Promise<WalletResult> {
    return readReply(call, await this.signAndPost(call));
  }

  signAndPost(call: WalletCall): Promise<WalletReply> {
    return this.post(signCall(call, this.keys));
  }

  async post({ type, headers, body }: SignedCall): Promise<WalletReply> {
    const url = new URL(this.url);
    url.pathname = `${url.pathname.replace(/\/$/, '')}/${type}`;
    try {
      return await readResponse(url, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'baccarat-server' },
        body,
        agent: this.agent,
        timeoutMs: this.timeoutMs,
        maxBytes: MAX_ANSWER_BYTES,
      });
    } catch (error) {
      return { status: null, failure: `No usable answer: ${(error as Error).message}` };
    }
  }

  /** Hangs up. Calls in flight end as unknown. */
  close(): void {
    this.agent.destroy();
  }
}
