import type { LoggedFact } from '#casino';
import { CutCheck } from './cut-check.js';

const MOVE = { before: '2026-03-02T00:00:00.000Z', parts: 1, digest: 'a'.repeat(64) };

/** Records 0 and 1 are from before the cut, and record 2 moves the cut at this time. */
function faultsOf(firstIndex: number, movedAt: string): string[] {
  const check = new CutCheck({ ...MOVE, firstIndex });
  const records = [
    { type: 'upgraded', at: '2026-03-01T10:00:00.000Z' },
    { type: 'transfer', at: '2026-03-01T11:00:00.000Z' },
    { type: 'history-archived', at: movedAt, ...MOVE },
  ];
  records.forEach((record, index) =>
    check.add(index, { ...record, loggedAt: record.at } as unknown as LoggedFact),
  );
  return check.findFaults();
}

test('firstIndex must be the last record that was logged before the cut', () => {
  expect([0, 1, 2].map((firstIndex) => faultsOf(firstIndex, '2026-03-02T00:00:01.000Z'))).toEqual([
    ['The row of archive has firstIndex 0; the log gives 1.'],
    [],
    ['The row of archive has firstIndex 2; the log gives 1.'],
  ]);
});

test('it may be lower, but not higher, if the clock was set back to before the cut during the run', () => {
  expect([1, 3].map((firstIndex) => faultsOf(firstIndex, '2026-03-01T23:59:59.000Z'))).toEqual([
    [],
    ['The row of archive has firstIndex 3; the log gives 2.'],
  ]);
});
