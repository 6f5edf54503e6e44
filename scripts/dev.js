// Runs the service, compiles what changes, and restarts it. Node watches the compiled files.
import { spawn } from 'node:child_process';
import './build.js';

const children = [
  ['node_modules/typescript/bin/tsc', '--watch', '--preserveWatchOutput'],
  ['scripts/bundle-pages.js', '--watch'],
  ['--watch', '--watch-preserve-output', 'dist/apps/cli/src/main.js', 'serve'],
].map((args) => spawn(process.execPath, args, { stdio: 'inherit' }));

const stop = () => children.forEach((child) => child.kill());
process.on('SIGINT', stop).on('SIGTERM', stop);
for (const child of children) child.on('exit', stop);
