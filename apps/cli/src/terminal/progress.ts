import { SingleBar } from 'cli-progress';

export interface Progress {
  update(done: number): void;
  stop(): void;
}

/** Shows a progress bar on standard error, and erases it at the end. It prints nothing to a pipe or a file. */
export function showProgress(label: string, total: number): Progress {
  if (!process.stderr.isTTY) return { update: () => undefined, stop: () => undefined };

  const bar = new SingleBar({
    stream: process.stderr,
    format: '{label} [{bar}] {percentage}% | {eta_formatted} left',
    barsize: 30,
    clearOnComplete: true,
    // Without this, the library turns off the terminal's line wrapping, and Ctrl-C would leave it off.
    linewrap: true,
  });
  bar.start(total, 0, { label });
  return { update: (done) => bar.update(done), stop: () => bar.stop() };
}
