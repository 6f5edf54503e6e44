import cliProgress, { type Options } from 'cli-progress';

// Node finds only some of this CommonJS package's exports by name.
const { Format, SingleBar } = cliProgress;

export interface Progress {
  update(done: number): void;
  stop(): void;
}

/**
 * The time that is left goes by the pace since the start. The library's own estimate goes by the last ten updates, so it
 * says 0 s before the first one, and whenever they come in a burst.
 */
function formatProgress(label: string, share: number, elapsedMs: number, options: Options): string {
  const bar = `${label} [${Format.BarFormat(share, options)}] ${Math.floor(share * 100)}%`;
  if (share === 0 || share === 1) return bar;
  const secondsLeft = Math.ceil((elapsedMs * (1 - share)) / share / 1000);
  return `${bar} | ${Format.TimeFormat(secondsLeft, options, 1)} left`;
}

/** Shows a progress bar on standard error, and erases it at the end. It prints nothing to a pipe or a file. */
export function showProgress(label: string, total: number): Progress {
  if (!process.stderr.isTTY) return { update: () => undefined, stop: () => undefined };

  const startedAtMs = performance.now();
  const bar = new SingleBar({
    stream: process.stderr,
    format: (options, { progress }) =>
      formatProgress(label, progress, performance.now() - startedAtMs, options),
    barsize: 30,
    clearOnComplete: true,
    // Without this, the library turns off the terminal's line wrapping, and Ctrl-C would leave it off.
    linewrap: true,
  });
  bar.start(total, 0);
  return { update: (done) => bar.update(done), stop: () => bar.stop() };
}
