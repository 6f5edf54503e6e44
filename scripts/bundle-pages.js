import { cpSync } from 'node:fs';
import { build } from 'esbuild';

const entryPoints = ['table', 'audit'].flatMap((page) => [
  { in: `apps/web/src/${page}/main.tsx`, out: page },
  { in: `apps/web/styles/${page}.css`, out: page },
]);
const target = ['chrome111', 'firefox116', 'safari16.4'];
await build({ entryPoints, outdir: 'dist/web', bundle: true, minify: true, format: 'esm', target });
cpSync('apps/web/public', 'dist/web', { recursive: true });
