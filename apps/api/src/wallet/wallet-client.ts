import type { KeyObject } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { readReply, type WalletAnswer, type WalletCall, type WalletReply } from './wallet-protocol.js';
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
  /** Whether a debit, credit or rollback is confirmed only by `applied`. */
  strict?: boolean;
}

/** Makes one attempt at a call. It never throws, never retries and follows no redirect. */
export class WalletClient {
  private readonly url: URL;
  private readonly keys: KeyObject[];
  private readonly strict: boolean;
  private readonly timeoutMs: number;
  private readonly agent: http.Agent;
  private readonly target: http.RequestOptions;

  constructor({ url, secret, timeoutMs, strict = false }: WalletClientOptions) {
    this.url = new URL(url);
    this.keys = toSigningKeys(secret);
    this.strict = strict;
    this.timeoutMs = timeoutMs;
    const { Agent } = this.url.protocol === 'https:' ? https : http;
    this.agent = new Agent({
      keepAlive: true,
      timeout: IDLE_CONNECTION_MS,
      maxFreeSockets: MAX_IDLE_CONNECTIONS,
    });
    const { protocol, hostname, port, auth } = urlToHttpOptions(this.url);
    this.target = { protocol, hostname, port, auth, method: 'POST', agent: this.agent };
  }

  async send(call: WalletCall): Promise<WalletAnswer> {
    return readReply(call, await this.post(signCall(call, this.keys)), this.strict);
  }

  async post(call: SignedCall): Promise<WalletReply> {
    try {
      return await this.exchange(call);
    } catch (error) {
      return { status: null, failure: describeFailure(error) };
    }
  }

  /** Hangs up. Calls in flight end as unknown. */
  close(): void {
    this.agent.destroy();
  }

  private exchange({ type, headers, body }: SignedCall): Promise<WalletReply> {
    return new Promise((resolve, reject) => {
      const request = http.request({
        ...this.target,
        path: `${this.url.pathname.replace(/\/$/, '')}/${type}${this.url.search}`,
        headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'baccarat-server' },
      });
      const fail = (error: Error): void => {
        clearTimeout(deadline);
        reject(error);
        request.destroy();
      };
      const deadline = setTimeout(
        () => fail(new Error(`timed out after ${this.timeoutMs} ms`)),
        this.timeoutMs,
      );

      request.on('error', fail).on('response', (response) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on('error', fail).on('data', (chunk: Buffer) => {
          size += chunk.length;
          if (size > MAX_ANSWER_BYTES) fail(new Error(`it was longer than ${MAX_ANSWER_BYTES} bytes`));
          else chunks.push(chunk);
        });
        response.on('end', () => {
          clearTimeout(deadline);
          resolve({ status: response.statusCode ?? 0, body: Buffer.concat(chunks).toString() });
        });
      });
      request.end(body);
    });
  }
}

function describeFailure(error: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return describeFailure(error.errors[0]);
  return `No usable answer: ${(error as Error).message}`;
}
