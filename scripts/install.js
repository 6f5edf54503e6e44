// Installs the dependencies if they are missing, and builds nothing.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/typescript')) {
  console.error('Installing dependencies…');
  // Under `npm install --global` the inherited settings would send them elsewhere.
  const flags = '--include=dev --ignore-scripts --global=false --prefix=. --loglevel=error';
  execSync(`npm ci ${flags}`, { stdio: ['ignore', 2, 2] });
}
