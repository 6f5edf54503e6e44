import { Agent, request as httpRequest } from 'node:http';

/** This is far longer than any freeze. */
const SILENCE_TIMEOUT_MS = 60_000;

const agent = new Agent({ keepAlive: true, noDelay: true });

export interface Request {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  key?: string;
  body?: object;
}

export interface Response {
  status: number;
  text: string;
  isReplay: boolean;
}

export const describeRequest = ({ method, path, key }: Request): string =>
  `${method} ${path}${key ? ` (key ${key})` : ''}`;

/** Makes one attempt. A broken connection is an ordinary outcome, so this never rejects. */
export function send(url: string, request: Request, bearer: string): Promise<Response | 'broken' | 'silent'> {
  const { method, path, key, body } = request;
  const headers = {
    authorization: `Bearer ${bearer}`,
    ...(key && { 'idempotency-key': key }),
    ...(body && { 'content-type': 'application/json' }),
  };
  return new Promise((resolve) => {
    const options = { method, headers, agent, timeout: SILENCE_TIMEOUT_MS };
    const outgoing = httpRequest(`${url}/v1${path}`, options, (incoming) => {
      let text = '';
      const isReplay = incoming.headers['idempotent-replayed'] === 'true';
      incoming.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
      incoming.on('end', () => resolve({ status: incoming.statusCode ?? 0, text, isReplay }));
      incoming.on('error', () => resolve('broken'));
    });
    outgoing.on('timeout', () => {
      resolve('silent');
      outgoing.destroy();
    });
    outgoing.on('error', () => resolve('broken')).end(body && JSON.stringify(body));
  });
}
