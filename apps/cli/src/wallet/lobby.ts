import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { readFields } from '#api/wallet/wallet-protocol';
import { cannotFramePage, framePage, homePage } from './lobby-pages.js';

const SERVICE_TIMEOUT_MS = 10_000;

export interface LobbyOptions {
  /** The service's URL, without `/v1`. */
  serviceUrl: URL;
  key: string;
  /** The fields that every session is started with. */
  terms: {
    externalId: string;
    currency: string;
    tableId?: string;
    lossLimit: number;
    realityCheckSeconds: number;
  };
}

/** A minimal casino lobby, which shows the table page in a frame. */
export class Lobby {
  /** Each launch has a page of its own, so that a reload does not start a new session with a new loss limit. */
  private readonly launchUrls = new Map<string, string>();

  /** Each launch adds its `walletToken` to `walletTokens`, which the wallet accepts. */
  constructor(
    private readonly options: LobbyOptions,
    private readonly walletTokens: Set<string>,
  ) {}

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('cache-control', 'no-store');
    const send = (status: number, type: string, text: string): void =>
      void response.writeHead(status, { 'content-type': `text/${type}; charset=utf-8` }).end(text);
    const redirect = (location: string): void => void response.writeHead(303, { location }).end();
    const { serviceUrl, terms } = this.options;
    const origin = `http://${request.headers.host ?? ''}`;
    const [path, query] = (request.url ?? '').split('?');
    const launchUrl = this.launchUrls.get(new URLSearchParams(query).get('launch') ?? '');

    try {
      if (path === '/') send(200, 'html', homePage(terms.lossLimit, terms.realityCheckSeconds));
      else if (path === '/play') redirect(`table?launch=${await this.launch(origin)}`);
      else if (path !== '/table') send(404, 'plain', 'The lobby is at /.');
      else if (!launchUrl) redirect('.');
      else if (await this.mayFrame(launchUrl, origin)) send(200, 'html', framePage(launchUrl));
      else send(200, 'html', cannotFramePage(launchUrl, origin));
    } catch (error) {
      // When a connection fails, fetch puts the reason in `cause`.
      const { message } = ((error as Error).cause ?? error) as Error;
      send(502, 'plain', `The service at ${serviceUrl.origin} did not open the table: ${message}`);
    }
  }

  /** Starts a session, and returns the id under which its `launchUrl` is kept. */
  private async launch(origin: string): Promise<string> {
    const { key, terms } = this.options;
    const [id, walletToken] = [randomUUID(), randomUUID()];
    const response = await this.askService('/v1/sessions', {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify({ ...terms, wallet: 'operator', walletToken, returnUrl: `${origin}/` }),
    });
    const { launchUrl, detail } = readFields(await response.text());
    if (!response.ok || typeof launchUrl !== 'string') {
      throw new Error(
        `HTTP ${response.status}. ${typeof detail === 'string' ? detail : 'It gave no launchUrl.'}`,
      );
    }
    this.launchUrls.set(id, new URL(launchUrl).href);
    this.walletTokens.add(walletToken);
    return id;
  }

  /** Reads the table page's policy, because a browser leaves a forbidden frame blank without saying why. */
  private async mayFrame(launchUrl: string, origin: string): Promise<boolean> {
    const { headers } = await this.askService(`/${new URL(launchUrl).search}`, {
      method: 'HEAD',
      headers: { referer: `${origin}/` },
    });
    const ancestors = /frame-ancestors ([^;]*)/.exec(headers.get('content-security-policy') ?? '')?.[1];
    return ancestors?.split(' ').includes(origin) ?? true;
  }

  private askService(path: string, init: RequestInit): Promise<Response> {
    const { origin, pathname } = this.options.serviceUrl;
    return fetch(origin + pathname.replace(/\/$/, '') + path, {
      ...init,
      redirect: 'error',
      signal: AbortSignal.timeout(SERVICE_TIMEOUT_MS),
    });
  }
}
