// Requests to servers that cannot be trusted to answer promptly or briefly: wallets, beacon relays and a watched service.

import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';

export interface BoundedRequest {
  method?: 'GET' | 'POST';
  headers?: http.OutgoingHttpHeaders;
  body?: string;
  agent?: http.Agent;
  /** Ends the request early. */
  signal?: AbortSignal;
  /** The limit for the whole exchange: connecting, sending, and reading the response. */
  timeoutMs: number;
  maxBytes: number;
}

export const transportOf = (url: URL): typeof http | typeof https =>
  url.protocol === 'https:' ? https : http;

/**
 * Decodes the URL's user and password as browsers and curl do: a `%` without two hex digits stands for itself. Node
 * would throw on it.
 */
function basicAuthorizationOf({ username, password }: URL): http.OutgoingHttpHeaders {
  if (!username && !password) return {};
  const bytes = `${username}:${password}`.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return { authorization: `Basic ${Buffer.from(bytes, 'latin1').toString('base64')}` };
}

/** Sends a request once, and follows no redirect. The caller must read `chunks`, or call `close`. */
export async function openResponse(
  url: URL,
  { body, timeoutMs, maxBytes, headers, ...options }: BoundedRequest,
): Promise<{ status: number; chunks: AsyncIterable<Buffer>; close: () => void }> {
  const request = transportOf(url).request(Object.assign(new URL(url), { username: '', password: '' }), {
    ...options,
    // Without `accept-encoding`, HTTP lets a server or its proxy compress the response in any way.
    headers: { 'accept-encoding': 'identity', ...basicAuthorizationOf(url), ...headers },
  });
  // A response that is cut off only says "aborted". The request's error names the cause.
  let cause: Error | undefined;
  const deadline = setTimeout(
    () => request.destroy(new Error(`it timed out after ${timeoutMs} ms`)),
    timeoutMs,
  );
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    request.once('response', resolve).once('close', () => clearTimeout(deadline));
    // A host with several addresses fails with one error for each, and with no message of its own.
    request.on('error', (error) =>
      reject((cause = error instanceof AggregateError ? (error.errors[0] as Error) : error)),
    );
    request.end(body);
  });

  async function* chunks(): AsyncIterable<Buffer> {
    let size = 0;
    try {
      for await (const chunk of response as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > maxBytes) throw (cause = new Error(`it sent over ${maxBytes} bytes`));
        yield chunk;
      }
    } catch (error) {
      throw cause ?? error;
    }
    // A body that ends where its connection closes looks whole even if it was cut off here.
    if (cause) throw cause;
  }
  return { status: response.statusCode ?? 0, chunks: chunks(), close: () => void response.destroy() };
}

/** Like `openResponse`, but reads the whole body as UTF-8. */
export async function readResponse(
  url: URL,
  request: BoundedRequest,
): Promise<{ status: number; body: string }> {
  const { status, chunks } = await openResponse(url, request);
  return { status, body: new TextDecoder().decode(await buffer(chunks)) };
}
