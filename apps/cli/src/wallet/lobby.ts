import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { readFields } from '#api/wallet/wallet-protocol';

const LAUNCH_TIMEOUT_MS = 10_000;

const PAGE = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Lobby</title>
<main><h1>Lobby</h1><p><a href="play">Play</a></p></main>
</html>
`;

export interface LobbyOptions {
  /** The service's URL, without `/v1`. */
  serviceUrl: URL;
  key: string;
  externalId: string;
  currency: string;
  tableId?: string;
}

/** Serves a minimal casino lobby. Each launch adds its `walletToken` to `tokens`, which the wallet accepts. */
export async function serveLobby(
  lobby: LobbyOptions,
  tokens: Set<string>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const send = (status: number, type: string, text: string): void =>
    void response.writeHead(status, { 'content-type': `text/${type}; charset=utf-8` }).end(text);
  const path = request.url?.split('?')[0];
  if (path !== '/play') {
    send(path === '/' ? 200 : 404, 'html', path === '/' ? PAGE : 'The lobby is at /.');
    return;
  }

  try {
    const walletToken = randomUUID();
    const location = await startSession(lobby, walletToken, `http://${request.headers.host ?? ''}/`);
    tokens.add(walletToken);
    response.writeHead(303, { location, 'cache-control': 'no-store' }).end();
  } catch (error) {
    // When a connection fails, fetch puts the reason in `cause`.
    const { message } = ((error as Error).cause ?? error) as Error;
    send(502, 'plain', `The service at ${lobby.serviceUrl.origin} started no session: ${message}`);
  }
}

/** Returns the session's `launchUrl`. */
async function startSession(lobby: LobbyOptions, walletToken: string, returnUrl: string): Promise<string> {
  const { serviceUrl, key, externalId, currency, tableId } = lobby;
  const response = await fetch(`${serviceUrl.origin}${serviceUrl.pathname.replace(/\/$/, '')}/v1/sessions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ externalId, currency, wallet: 'operator', walletToken, tableId, returnUrl }),
    redirect: 'error',
    signal: AbortSignal.timeout(LAUNCH_TIMEOUT_MS),
  });
  const { launchUrl, detail } = readFields(await response.text());
  if (response.ok && typeof launchUrl === 'string') return new URL(launchUrl).href;
  throw new Error(
    `HTTP ${response.status}. ${typeof detail === 'string' ? detail : 'It gave no launchUrl.'}`,
  );
}
