import { once } from 'node:events';
import { createServer, type IncomingMessage, request as send, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

/** What the proxy does with a request: one of these, or an error with this status and code. */
export type Fate =
  'pass' | 'hang' | 'lose-answer' | 'cut-body' | 'stall-body' | { status: number; code: string };

/** Stands between the archive's commands and an S3 server, to make the bucket fail. */
export class BucketProxy {
  endpoint = '';
  fateOf: (method: string, path: string) => Fate | Promise<Fate> = () => 'pass';

  private readonly server = createServer((request, response) => {
    this.relay(request, response).catch(() => response.destroy());
  });

  private constructor(private readonly target: string) {}

  static async start(target: string): Promise<BucketProxy> {
    const proxy = new BucketProxy(target);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    proxy.endpoint = `http://127.0.0.1:${(proxy.server.address() as AddressInfo).port}`;
    return proxy;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', url: path = '', headers } = request;
    const sent = await buffer(request);
    const fate = await this.fateOf(method, decodeURIComponent(path.replace(/\?.*/, '')));
    if (fate === 'hang') return;
    if (typeof fate === 'object') {
      response.writeHead(fate.status, { 'content-type': 'application/xml' });
      response.end(`<Error><Code>${fate.code}</Code><Message>The proxy says so</Message></Error>`);
      return;
    }
    // The Host header is passed on as it came, because the request's signature covers it.
    const forwarded = send(this.target, { method, path, headers }).end(sent);
    const [answer] = (await once(forwarded, 'response')) as [IncomingMessage];
    const body = await buffer(answer);
    if (fate === 'lose-answer') return void response.destroy();
    response.writeHead(answer.statusCode ?? 0, answer.headers);
    if (fate === 'pass') return void response.end(body);
    response.write(body.subarray(0, 1), () => fate === 'cut-body' && response.destroy());
  }
}
