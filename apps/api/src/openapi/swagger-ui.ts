import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';

// The Swagger UI styles its elements inline.
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'";

/** Serves `/openapi.json` and the Swagger UI. `forUi` can change the examples that the UI shows. */
export function serveSwaggerUi(
  app: NestFastifyApplication,
  document: OpenAPIObject,
  publicUrl: string | null,
  forUi: (document: OpenAPIObject) => OpenAPIObject | Promise<OpenAPIObject>,
): void {
  const fastify = app.getHttpAdapter().getInstance();
  fastify.addHook('onRequest', (request, reply, done) => {
    if (request.url.startsWith('/docs')) reply.header('content-security-policy', POLICY);
    // The UI's URLs are relative, so that it works under any path prefix. Its page must therefore have a single
    // address.
    if (/^\/docs\/(index\.html)?(\?|$)/.test(request.url)) void reply.redirect('../docs');
    else done();
  });
  fastify.get('/openapi.json', () => (publicUrl ? { ...document, servers: [{ url: publicUrl }] } : document));
  fastify.get('/docs/openapi.json', () => forUi({ ...document, servers: [{ url: '..' }] }));

  SwaggerModule.setup('docs', app, document, {
    raw: false,
    customSiteTitle: 'baccarat-server',
    swaggerUrl: 'docs/openapi.json',
    swaggerOptions: { spec: null, tryItOutEnabled: true, validatorUrl: null, displayRequestDuration: true },
  });
}
