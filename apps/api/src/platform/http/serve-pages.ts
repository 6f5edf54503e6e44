import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { PACKAGE_ROOT } from '../config/package-root.js';

/** The pages use relative URLs only, so that they work under any path prefix. */
export async function servePages(fastify: FastifyInstance): Promise<void> {
  await fastify.register(fastifyStatic, {
    root: join(PACKAGE_ROOT, 'dist/web'),
    prefix: '/assets/',
    wildcard: false,
    globIgnore: ['*.html', '*.gz'],
    preCompressed: true,
    setHeaders: (reply) => void reply.header('cache-control', 'no-cache'),
  });
  fastify.get('/', (_, reply) => reply.sendFile('table.html'));
  fastify.get('/audit', ({ url }, reply) =>
    url.startsWith('/audit/') ? reply.redirect('../audit') : reply.sendFile('audit.html'),
  );
}
