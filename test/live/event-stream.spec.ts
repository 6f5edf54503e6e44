import { once } from 'node:events';
import { get } from 'node:http';
import Fastify from 'fastify';
import { EventStream } from '#api/events/event-stream';
import { eventually } from '../harness/processes.js';

test('a listener that stops reading is dropped, and the others get everything', async () => {
  const server = Fastify({ forceCloseConnections: true });
  const streams = [];
  server.get('/', (request, reply) => {
    request.readSignal = new AbortController().signal;
    streams.push({ stream: EventStream.open(reply), response: reply.raw });
  });
  const url = await server.listen({ port: 0, host: '127.0.0.1' });
  try {
    const [stalled] = await once(get(url), 'response');
    stalled.pause().on('error', () => undefined);
    const [reading] = await once(get(url), 'response');
    let [sent, received] = [0, 0];
    reading.on('data', (bytes) => (received += bytes.length)).on('error', () => undefined);

    const message = Buffer.alloc(100_000, 'x');
    while (!streams[0].response.destroyed && sent < 1e8) {
      for (const { stream } of streams) stream.write(message);
      sent += message.length;
      while (received < sent) await once(reading, 'data');
    }
    await eventually(() => streams[0].response.closed);
    expect(streams[1].response.destroyed).toBe(false);
  } finally {
    await server.close();
  }
});
