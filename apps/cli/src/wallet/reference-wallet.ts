import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import type { WalletCall, WalletRefusal } from '#api/wallet/wallet-protocol';
import { Lobby, type LobbyOptions } from './lobby.js';
import { readCall } from './read-call.js';
import { type WalletHttpResponse, WalletLedger } from './wallet-ledger.js';

// This is far longer than the service keeps an idle connection, so the service always closes it first.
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
  /** Refuses a new debit with this code, and refuses its repeats too. It has no effect on other calls. */
  refuse?: WalletRefusal;
}

export interface Exchange {
  /** Absent if the request was rejected as unsigned or malformed. */
  call?: WalletCall;
  answer: WalletHttpResponse;
  isLost: boolean;
}

export interface ReferenceWalletOptions {
  /** One secret, or two separated by a comma. A call may be signed with either. */
  secret: string;
  host?: string;
  /** 0, the default, takes any free port. */
  port?: number;
  /** The balance that an account has when the wallet first sees it. */
  startingBalance: number;
  /** If this or `lobby` is set, the wallet refuses a debit whose token is neither this one nor one from the lobby. */
  walletToken?: string;
  lobby?: LobbyOptions;
  misbehave?: (call: WalletCall) => Misbehaviour | undefined | Promise<Misbehaviour | undefined>;
  onExchange?: (exchange: Exchange) => void;
}

export interface ReferenceWallet {
  url: string;
  balanceOf: (accountId: string, currency: string) => number;
  /** The applied debits, credits and rollbacks, once each and in order. It includes rollbacks that moved no money. */
  applied: readonly WalletCall[];
  /** Stops the wallet and drops its connections. A call that has not been applied yet never will be. */
  close: () => Promise<void>;
}

/** A wallet that follows the protocol, keeps everything in memory, and misbehaves on request. */
export async function startReferenceWallet(options: ReferenceWalletOptions): Promise<ReferenceWallet> {
  const { host = '127.0.0.1', port = 0, walletToken, misbehave, onExchange } = options;
  const webhooks = options.secret.split(',').map((secret) => new Webhook(secret));
  const ledger = new WalletLedger(options.startingBalance);
  const tokens = new Set(walletToken ? [walletToken] : []);
  const lobby = options.lobby && new Lobby(options.lobby, tokens);

  const isExpired = (token?: string): boolean =>
    token !== undefined && Boolean(walletToken ?? lobby) && !tokens.has(token);

  async function handle(request: IncomingMessage): Promise<Exchange> {
    const call = await readCall(request, webhooks);
    if ('status' in call) return { answer: call, isLost: false };

    const { delayBeforeMs, delayAfterMs, fail, loseAnswer, refuse } = (await misbehave?.(call)) ?? {};
    if (delayBeforeMs) await sleep(delayBeforeMs, undefined, { ref: false });
    const refusal = isExpired(call.walletToken) ? 'session-expired' : refuse;
    const answer = fail || !server.listening ? failure('Failing on purpose.') : ledger.apply(call, refusal);
    if (delayAfterMs) await sleep(delayAfterMs, undefined, { ref: false });
    return { call, answer, isLost: loseAnswer === true };
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    if (lobby && request.method === 'GET') return void lobby.serve(request, response);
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
    balanceOf: (accountId, currency) => ledger.balanceOf(accountId, currency),
    applied: ledger.applied,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function failure(message: string): WalletHttpResponse {
  return { status: 500, body: { code: 'wallet-failed', message } };
}

function send(response: ServerResponse, { status, body }: WalletHttpResponse): void {
  response.statusCode = status;
  response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
}
