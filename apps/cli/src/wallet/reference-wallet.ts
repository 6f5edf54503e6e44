import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import type { WalletCall, WalletRefusal } from '#api/wallet/wallet-protocol';
import { type LobbyOptions, serveLobby } from './lobby.js';
import { readCall } from './read-call.js';
import { type Answer, WalletBook } from './wallet-book.js';

// Far longer than the service keeps an idle connection, so that the service is always the one to hang up.
const KEEP_ALIVE_MS = 60_000;
// Several instances may each open hundreds of connections at once.
const BACKLOG = 4096;

export interface Misbehaviour {
  /** The call is applied after this wait, even if the caller has given up by then. */
  delayBeforeMs?: number;
  delayAfterMs?: number;
  /** Answers 500 without applying the call. */
  fail?: boolean;
  /** Applies the call, then drops the connection. */
  loseAnswer?: boolean;
  /** Refuses a new debit, and remembers that. It has no effect on other calls. */
  refuse?: WalletRefusal;
}

export interface Exchange {
  /** Absent when the request was turned away as unsigned or malformed. */
  call?: WalletCall;
  answer: Answer;
  isLost: boolean;
}

export interface ReferenceWalletOptions {
  /** One secret, or two with a comma between them, of which a call needs either. */
  secret: string;
  host?: string;
  /** 0, the default, takes any free port. */
  port?: number;
  /** What an account holds when it is first seen. */
  startingBalance: number;
  /** With this or a lobby, a debit that bears any other token than this or the lobby's is refused. */
  walletToken?: string;
  lobby?: LobbyOptions;
  misbehave?: (call: WalletCall) => Misbehaviour | undefined | Promise<Misbehaviour | undefined>;
  onExchange?: (exchange: Exchange) => void;
}

export interface ReferenceWallet {
  url: string;
  balanceOf: (accountId: string, currency: string) => number;
  /** The debits, credits and rollbacks it took, once each, in order. A rollback counts even if it moved no money. */
  applied: readonly WalletCall[];
  /** Hangs up on calls in flight. Those not yet applied never are. */
  close: () => Promise<void>;
}

/** A wallet that follows the protocol, keeps everything in memory, and misbehaves on request. */
export async function startReferenceWallet(options: ReferenceWalletOptions): Promise<ReferenceWallet> {
  const { host = '127.0.0.1', port = 0, walletToken, lobby, misbehave, onExchange } = options;
  const webhooks = options.secret.split(',').map((secret) => new Webhook(secret));
  const book = new WalletBook(options.startingBalance);
  const tokens = new Set(walletToken ? [walletToken] : []);

  const isExpired = (token?: string): boolean =>
    token !== undefined && Boolean(walletToken ?? lobby) && !tokens.has(token);

  async function handle(request: IncomingMessage): Promise<Exchange> {
    const call = await readCall(request, webhooks);
    if ('status' in call) return { answer: call, isLost: false };

    const { delayBeforeMs, delayAfterMs, fail, loseAnswer, refuse } = (await misbehave?.(call)) ?? {};
    if (delayBeforeMs) await sleep(delayBeforeMs, undefined, { ref: false });
    const refusal = isExpired(call.walletToken) ? 'session-expired' : refuse;
    const answer = fail || !server.listening ? failure('Failing on purpose.') : book.take(call, refusal);
    if (delayAfterMs) await sleep(delayAfterMs, undefined, { ref: false });
    return { call, answer, isLost: loseAnswer === true };
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    if (lobby && request.method === 'GET') return void serveLobby(lobby, tokens, request, response);
    void handle(request)
      .catch((error: unknown): Exchange => ({ answer: failure(String(error)), isLost: false }))
      .then((exchange) => {
        onExchange?.(exchange);
        if (exchange.isLost) response.destroy();
        else send(response, exchange.answer);
      });
  });
  await once(server.listen({ host, port, backlog: BACKLOG }), 'listening');

  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    balanceOf: (accountId, currency) => book.balanceOf(accountId, currency),
    applied: book.applied,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function failure(message: string): Answer {
  return { status: 500, body: { code: 'wallet-failed', message } };
}

function send(response: ServerResponse, { status, body }: Answer): void {
  response.statusCode = status;
  response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
}
