import { QUICKNET } from '#beacon';
import { LateBetDetector } from './late-bet-detector.js';

const DUE_MS = Date.parse('2023-09-15T11:00:03Z');

test.each([
  ['operator', '2023-09-15T11:00:00.000Z', 6000, true],
  ['recovery', '2023-09-15T11:00:00.000Z', 6000, true],
  ['operator', '2023-09-15T12:00:03.000Z', 6000, true],
  ['operator', '2023-09-15T11:00:00.000Z', 4000, false],
  [null, '2023-09-15T11:00:09.000Z', 6000, false],
])(
  'a finish with void cause %s, dated %s and lacking %d ms after its beacon, gives a warning: %s',
  (voidCause, at, ms, warns) => {
    const clock = new LateBetDetector();
    clock.check(0, { type: 'round-opened', roundId: 'r', beacon: { chain: QUICKNET, round: 657413 } });
    clock.caughtUpAtMs = DUE_MS + ms;
    expect(clock.check(1, { type: 'round-finished', roundId: 'r', voidCause, at })).toEqual(
      warns ? expect.stringContaining('Late void of round r, in record 1') : undefined,
    );
  },
);
