import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

/**
 * Joins the built `baccarat` command and its packages into one file, and returns its path. The tests start hundreds of
 * instances, and each starts a third sooner when Node need not find and read thousands of small files.
 * The other commands, the tests of a first start, the package tests and the torture run use the files as they are shipped.
 */
export async function bundleService() {
  // Inside the checkout, where the command looks for its package.json, its migrations and its threads.
  const outdir = mkdtempSync(resolve('dist/test/bundle-'));
  await build({
    entryPoints: ['dist/apps/cli/src/main.js'],
    outdir,
    bundle: true,
    platform: 'node',
    format: 'esm',
    // The OpenAPI document names its schemas after classes.
    keepNames: true,
    external: [
      // These read files that lie beside their code.
      '@electric-sql/pglite',
      '@prisma/client',
      'pino',
      'swagger-ui-dist',
      // Nest imports these only if they are installed.
      '@nestjs/microservices',
      '@nestjs/websockets',
      '@nestjs/platform-express',
      '@fastify/multipart',
      '@fastify/view',
    ],
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    logLevel: 'error',
  });
  return join(outdir, 'main.js');
}
