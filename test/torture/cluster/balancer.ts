import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import type { Instance } from '../../harness/instance.js';

/** Starts a round-robin TCP proxy and returns its URL. It serves programs that take only one address. */
export async function startBalancer(instances: ReadonlySet<Instance>): Promise<string> {
  let turn = 0;
  const server = createServer((socket) => {
    const instance = [...instances][turn++ % instances.size];
    if (!instance) return void socket.destroy();
    const { hostname, port } = new URL(instance.url);
    pipeline(socket, connect(Number(port), hostname), socket, () => undefined);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
