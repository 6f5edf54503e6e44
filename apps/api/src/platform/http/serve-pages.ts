import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { FastifyInstance } from 'fastify';
import { PACKAGE_ROOT } from '../config/package-root.js';

const FOLDER = join(PACKAGE_ROOT, 'dist/web');

const PAGES: Record<string, string> = { 'table.html': '/', 'audit.html': '/audit' };

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

/** The files are few and small, so each is held in memory, and no request names a path on disk. */
export function servePages(fastify: FastifyInstance): void {
  for (const name of readdirSync(FOLDER)) {
    const type = TYPES[extname(name)];
    if (!type) continue;
    const plain = readFileSync(join(FOLDER, name));
    const compressed = gzipSync(plain);
    const etag = `W/"${hash('sha256', plain, 'base64url')}"`;

    fastify.get(PAGES[name] ?? `/assets/${name}`, ({ headers }, reply) => {
      reply.headers({ etag, 'cache-control': 'no-cache', vary: 'accept-encoding' });
      if (headers['if-none-match']?.includes(etag)) return reply.code(304).send();
      if (!ACCEPTS_GZIP.test(headers['accept-encoding'] ?? '')) return reply.type(type).send(plain);
      return reply.type(type).header('content-encoding', 'gzip').send(compressed);
    });
  }
}
