// Writes dist/web, with a compressed copy of each file. With --watch it goes on doing so.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build, context } from 'esbuild';

const outdir = 'dist/web';

function finish() {
  cpSync('apps/web/public', outdir, { recursive: true });
  for (const name of readdirSync(outdir).filter((each) => !each.endsWith('.gz'))) {
    writeFileSync(`${outdir}/${name}.gz`, gzipSync(readFileSync(`${outdir}/${name}`)));
  }
}

const options = {
  entryPoints: ['table', 'round', 'audit', 'operate'].flatMap((page) => [
    { in: `apps/web/src/${page}/main.tsx`, out: page },
    { in: `apps/web/styles/${page}.css`, out: page },
  ]),
  outdir,
  bundle: true,
  // Only a table with a beacon fetches the code for its curve.
  splitting: true,
  minify: true,
  format: 'esm',
  target: ['chrome111', 'firefox116', 'safari16.4'],
  plugins: [{ name: 'finish', setup: ({ onEnd }) => onEnd(finish) }],
};

if (process.argv.includes('--watch')) {
  await (await context(options)).watch();
} else {
  rmSync(outdir, { recursive: true, force: true });
  await build(options);
}
