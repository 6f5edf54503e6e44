import { get } from 'node:http';
import { createParser, type EventSourceMessage } from 'eventsource-parser';

export interface StreamEnd {
  /** The response's status, or 0 if none came. */
  status: number;
  retryAfterMs: number;
}

export interface StreamOptions {
  token: string;
  connectTimeoutMs: number;
  idleTimeoutMs: number;
  onEvent: (event: EventSourceMessage) => void;
  signal: AbortSignal;
}

/** Reads one connection's events until it ends. It avoids `fetch`, whose CPU time would be taken from the service. */
export function readStream(url: string, options: StreamOptions): Promise<StreamEnd> {
  const { token, connectTimeoutMs, idleTimeoutMs, onEvent, signal } = options;
  const headers = { authorization: `Bearer ${token}` };
  const end = { status: 0, retryAfterMs: 0 };
  const request = get(url, { agent: false, headers, signal, timeout: connectTimeoutMs }, (response) => {
    end.status = response.statusCode ?? 0;
    end.retryAfterMs = Number(response.headers['retry-after'] ?? 0) * 1000;
    if (end.status !== 200) return void request.destroy();
    request.setTimeout(idleTimeoutMs);
    const parser = createParser({ onEvent });
    response.setEncoding('utf8').on('data', (text: string) => parser.feed(text));
  });
  // Every failure also closes the request, which is how the caller learns of it.
  request.on('timeout', () => request.destroy()).on('error', () => undefined);
  return new Promise((resolve) => request.on('close', () => resolve(end)));
}
