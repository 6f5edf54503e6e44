import { PassThrough } from 'node:stream';
import { showProgress } from './progress.js';

test('the time left goes by the pace since the start, and is left out while there is no pace', () => {
  const terminal = Object.assign(new PassThrough({ encoding: 'utf8' }), { isTTY: true });
  const stderr = jest.spyOn(process, 'stderr', 'get').mockReturnValue(terminal as never);
  jest.useFakeTimers();
  const lastDrawn = () => [...terminal.read().matchAll(/Part 1 [ -~]*/g)].at(-1)[0];
  const progress = showProgress('Part 1', 100);
  try {
    expect(lastDrawn()).toBe(`Part 1 [${'-'.repeat(30)}] 0%`);
    jest.advanceTimersByTime(19_500);
    for (let done = 1; done <= 20; done++) progress.update(done);
    jest.advanceTimersByTime(500);
    expect(lastDrawn()).toBe(`Part 1 [${'='.repeat(6)}${'-'.repeat(24)}] 20% | 1m20s left`);
  } finally {
    progress.stop();
    jest.useRealTimers();
    stderr.mockRestore();
  }
});
