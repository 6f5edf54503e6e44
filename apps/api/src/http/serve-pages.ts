import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { BrandOrigins } from '../auth/brand-origins.js';
import { PACKAGE_ROOT } from '../config/package-root.js';
import type { Settings } from '../config/settings.js';
import { FRAMED_PAGES } from './page-urls.js';
import { contentPolicy } from './server.js';

/** nginx takes 4 kB of headers by default. */
const MAX_ANCESTORS_LENGTH = 2000;

/** Returns the origins that may frame the page. If they do not fit in a header, only the referring one is returned. */
function ancestorsFor(origins: string[], referer = ''): string[] {
  if (origins.join(' ').length <= MAX_ANCESTORS_LENGTH) return origins;
  return origins.filter((origin) => referer.startsWith(`${origin}/`));
}

/** The pages use relative URLs only, so that they work under any path prefix. */
export async function servePages(
  fastify: FastifyInstance,
  { frameAncestors }: Settings,
  brandOrigins: BrandOrigins,
): Promise<void> {
  await fastify.register(fastifyStatic, {
    root: join(PACKAGE_ROOT, 'dist/web'),
    prefix: '/assets/',
    wildcard: false,
    globIgnore: ['*.html', '*.gz'],
    preCompressed: true,
    setHeaders: (reply) => void reply.header('cache-control', 'no-cache'),
  });
  for (const [page, path] of Object.entries(FRAMED_PAGES)) {
    fastify.get<{ Querystring: { brand?: string | string[] } }>(
      path,
      async ({ url, headers, query }, reply) => {
        if (url.startsWith(`/${page}/`)) return reply.redirect(`..${url.replace(`/${page}/`, path)}`);
        const origins = await brandOrigins.ofSignedBrandId(String(query.brand));
        const ancestors = [...frameAncestors, ...ancestorsFor(origins, headers.referer)];
        return reply.header('content-security-policy', contentPolicy(ancestors)).sendFile(`${page}.html`);
      },
    );
  }
  for (const page of ['audit', 'operate']) {
    fastify.get(`/${page}`, ({ url }, reply) =>
      url.startsWith(`/${page}/`) ? reply.redirect(`../${page}`) : reply.sendFile(`${page}.html`),
    );
  }
}
