import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import cors, { type OriginFunction } from '@fastify/cors';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { BrandOrigins } from '../auth/brand-origins.js';
import type { Settings } from '../config/settings.js';
import type { Logger } from '../observability/logger.js';
import type { Metrics } from '../observability/metrics.js';
import { MAX_BODY_BYTES } from './json-body.js';
import { type ProblemFilter, refuseOnSocket } from './problem.js';

/** A client has this long to send its whole request. */
const REQUEST_TIMEOUT_MS = 10_000;

export const contentPolicy = (frameAncestors: string[]): string =>
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
  `base-uri 'none'; form-action 'none'; frame-ancestors ${frameAncestors.join(' ') || "'none'"}`;

// These headers are constants, because helmet would compute them for every request, at a twentieth of a round's cost.
// Strict-Transport-Security applies to a whole host, so the proxy that terminates TLS should send it.
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': contentPolicy([]),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,100}$/.test(given) ? given : randomUUID();
}

export function createAdapter(problems: ProblemFilter, { keepAliveSeconds }: Settings): FastifyAdapter {
  return new FastifyAdapter({
    skipMiddie: true,
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    keepAliveTimeout: keepAliveSeconds * 1000,
    http: { connectionsCheckingInterval: 1000, headersTimeout: REQUEST_TIMEOUT_MS },
    return503OnClosing: false,
    genReqId: requestIdOf,
    clientErrorHandler: refuseOnSocket,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: (error: Error, _: FastifyRequest, reply: FastifyReply) => problems.send(error, reply),
  });
}

export async function configureServer(
  fastify: FastifyInstance,
  { corsOrigins }: Settings,
  brandOrigins: BrandOrigins,
): Promise<void> {
  fastify.decorateRequest('caller').decorateRequest('refusalCode');
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_, bytes, done) => done(null, bytes));

  fastify.addHook('onRequest', (request, reply, done) => {
    reply.headers(HEADERS).header('x-request-id', request.id);
    // Fastify would refuse a malformed type even when there is no body for it to describe.
    const { headers } = request.raw;
    if (!headers['transfer-encoding'] && !Number(headers['content-length'])) delete headers['content-type'];
    done();
  });
  const otherwise = corsOrigins.length > 0 && corsOrigins;
  const allow: OriginFunction = (origin, done) => {
    if (!origin || corsOrigins.includes(origin)) done(null, otherwise);
    else void brandOrigins.includes(origin).then((isOfBrand) => done(null, isOfBrand || otherwise));
  };
  await fastify.register(cors, {
    origin: corsOrigins.includes('*') ? '*' : allow,
    methods: ['GET', 'POST', 'PATCH', 'DELETE'],
    exposedHeaders: [
      'Retry-After',
      'Idempotent-Replayed',
      'X-Request-Id',
      'Content-Disposition',
      'Archived-Before',
    ],
    maxAge: 7200,
  });
}

/** The route is logged and never the URL, whose query may hold a token. */
export function observeRequests(fastify: FastifyInstance, logger: Logger, metrics: Metrics): void {
  fastify.addHook('onResponse', (request: FastifyRequest, reply, done) => {
    const { id: requestId, method, caller, refusalCode: code } = request;
    const { statusCode: status, elapsedTime } = reply;
    const route = request.routeOptions.url ?? 'unknown';
    const by = caller?.role === 'account' ? caller.accountId : caller?.name;
    const durationMs = Math.round(elapsedTime * 10) / 10;
    logger.info('request', { requestId, method, route, status, code, role: caller?.role, by, durationMs });
    metrics.requests.observe({ method, route, status }, elapsedTime / 1000);
    done();
  });
}
