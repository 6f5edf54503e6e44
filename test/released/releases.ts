import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

/** Every release that today's build is held to, by version. */
const COMMITS = {
  '0.1.0': '888d90be7137195b01c9caa12a8b575f5f86c6ab',
  '0.2.0': 'c0c11404ed8127b42a67d217944d31fe7e1a6397',
};

// Outside the checkout, so that a release cannot borrow today's packages, and `npm ci` does not wipe it.
const CACHE = join(tmpdir(), `baccarat-releases-${userInfo().username}`);

export const RELEASES = Object.entries(COMMITS).map(([version, commit]) => ({
  version,
  commit,
  root: join(CACHE, commit),
}));

/** Builds a release from the repository's history and its own lock file, unless that was done before. */
export function buildRelease({ version, commit, root }: (typeof RELEASES)[number]): void {
  if (existsSync(root)) return;
  if (spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`]).status !== 0) {
    throw new Error(
      `Release ${version} is commit ${commit}, which this copy of the repository lacks. ` +
        'These tests need git and the whole history: in a shallow clone, run `git fetch --unshallow`.',
    );
  }
  process.stderr.write(`Building release ${version} in ${root}…\n`);
  mkdirSync(CACHE, { recursive: true, mode: 0o700 });
  // Built aside, so that an interrupted build is never taken for a finished one.
  const folder = mkdtempSync(`${root}.new-`);
  const run = (cwd: string, command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { cwd, stdio: ['ignore', 2, 2] });
  try {
    run('.', 'git', 'archive', `--output=${join(folder, 'source.tar')}`, commit);
    run(folder, 'tar', '-xf', 'source.tar');
    run(folder, 'npm', 'ci', '--include=dev', '--ignore-scripts', '--prefer-offline', '--loglevel=error');
    run(folder, 'npm', 'run', 'build');
    // Another checkout may have built the same release meanwhile.
    if (!existsSync(root)) renameSync(folder, root);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
