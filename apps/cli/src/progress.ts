import { SingleBar } from 'cli-progress';

export interface Progress {
  update(done: number): void;
  stop(): void;
}

/** A bar on standard error that is wiped when it stops. Pipes and log files get nothing. */
export function showProgress(label: string, total: number): Progress {
  if (!process.stderr.isTTY) return { update: () => undefined, stop: () => undefined };

  const bar = new SingleBar({
    stream: process.stderr,
    format: '{label} [{bar}] {percentage}% | {eta_formatted} left',
    barsize: 30,
    clearOnComplete: true,
    // Otherwise it switches the terminal's line wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  bar.start(total, 0, { label });
  return { update: (done) => bar.update(done), stop: () => bar.stop() };
}
