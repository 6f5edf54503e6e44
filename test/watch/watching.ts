import { exec } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { watch } from '../../apps/cli/src/watch/watch.js';
import { useFiles } from '../audit/auditor.js';
import { AUDITOR_KEY, CLI } from '../harness/instance.js';

/** Returns a function that names a folder which does not exist yet. */
export function useFolders() {
  const { folder } = useFiles();
  let count = 0;
  return () => join(folder, `watch ${++count}`);
}

/** Starts a watcher in this process. It catches up once, unless `once` is false. */
export function startWatch(url, folder, trust, options = {}) {
  const lines = [];
  const controller = new AbortController();
  const print = (line) => lines.push(line);
  const ended = watch({
    url,
    folder,
    trust,
    auditorKey: AUDITOR_KEY,
    once: true,
    stopped: controller.signal,
    print,
    ...options,
  });
  return { ended, said: () => lines.join('\n'), stop: () => (controller.abort(), ended) };
}

export const keptIn = (folder) =>
  readFileSync(join(folder, 'checkpoints.ndjson'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).checkpoint);

export function evidenceIn(folder) {
  const place = join(folder, 'evidence', readdirSync(join(folder, 'evidence')).at(-1));
  return { place, files: readdirSync(place), read: (name) => readFileSync(join(place, name), 'utf8') };
}

/** Does what a third person would: gives the command in the evidence's README.txt to a shell. */
export function confirm(folder) {
  const { place, read } = evidenceIn(folder);
  const [, words] = /^baccarat (verify .*)$/m.exec(read('README.txt'));
  return new Promise((resolve) =>
    exec(`"${process.execPath}" "${CLI}" ${words}`, { cwd: place }, (error, stdout) =>
      resolve({ code: error?.code ?? 0, stdout: stdout.replace(/\s+/g, ' ') }),
    ),
  );
}
