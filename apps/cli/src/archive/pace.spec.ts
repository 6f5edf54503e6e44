import { setTimeout as sleep } from 'node:timers/promises';
import { Pace } from './pace.js';

jest.mock('node:timers/promises', () => ({ setTimeout: jest.fn() }));

test('a run rests for as long as a transaction took, but only while the log grows quickly', async () => {
  let nowMs = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => nowMs);
  const pace = new Pace();
  async function restAfter(tookMs, logSize) {
    sleep.mockClear();
    await pace.take(async () => {
      pace.observe(logSize);
      nowMs += tookMs;
    });
    return sleep.mock.calls[0]?.[0] ?? 0;
  }

  expect(await restAfter(1000, 5000)).toBe(0);
  expect(await restAfter(1000, 5199)).toBe(0);
  expect(await restAfter(40, 5399)).toBe(40);
  expect(await restAfter(30_000, 5399)).toBe(1000);
  expect(await restAfter(40, 5399)).toBe(0);
});
