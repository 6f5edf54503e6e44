import { periodOf } from '#api/http/paging';
import { TimeZone } from '#api/http/time-zone';

test.each([
  ['UTC', '2026-03-29', '2026-03-29T00:00:00'],
  ['europe/malta', '2026-03-29', '2026-03-28T23:00:00'],
  ['Europe/Malta', '2026-03-30', '2026-03-29T22:00:00'],
  ['CET', '2026-07-01', '2026-06-30T22:00:00'],
  ['Asia/Kathmandu', '2026-01-01', '2025-12-31T18:15:00'],
  ['Pacific/Kiritimati', '2026-01-01', '2025-12-31T10:00:00'],
  ['Etc/GMT+5', '2026-01-01', '2026-01-01T05:00:00'],
  // Midnight was skipped, was put back to 23:00, and came twice.
  ['America/Sao_Paulo', '2017-10-15', '2017-10-15T03:00:00'],
  ['America/Sao_Paulo', '2018-02-18', '2018-02-18T03:00:00'],
  ['America/Havana', '2023-11-05', '2023-11-05T04:00:00'],
  // Samoa left this day out.
  ['Pacific/Apia', '2011-12-30', '2011-12-30T10:00:00'],
])('in %s, %s starts at %s UTC', (name, date, start) => {
  expect(new TimeZone(name).startOf(date).toISOString()).toBe(`${start}.000Z`);
});

test.each([
  ['Europe/Malta', '2025-07-01 06:00', '2025-07-01T04:00:00.000Z'],
  ['Europe/Malta', '2025-01-01T06:00:07.25', '2025-01-01T05:00:07.250Z'],
  ['Europe/Malta', '2025-07-01T06:00-03:00', '2025-07-01T09:00:00.000Z'],
  // The clocks skipped from 02:00 to 03:00, and in October went back from 03:00 to 02:00.
  ['Europe/Malta', '2025-03-30T01:59:59.999', '2025-03-30T00:59:59.999Z'],
  ['Europe/Malta', '2025-03-30T02:30', '2025-03-30T01:00:00.000Z'],
  ['Europe/Malta', '2025-03-30T03:15', '2025-03-30T01:15:00.000Z'],
  ['Europe/Malta', '2025-10-26T02:30', '2025-10-26T00:30:00.000Z'],
  ['Europe/Malta', '2025-10-26T02:30+01:00', '2025-10-26T01:30:00.000Z'],
  ['Europe/Malta', '2025-10-26T03:00', '2025-10-26T02:00:00.000Z'],
  ['America/New_York', '2025-03-09T02:30', '2025-03-09T07:00:00.000Z'],
  ['America/New_York', '2025-11-02T01:30', '2025-11-02T05:30:00.000Z'],
  ['Australia/Lord_Howe', '2025-10-05T02:15', '2025-10-04T15:30:00.000Z'],
  ['Etc/GMT+12', '9999-12-31T23:00', '9999-12-31T23:59:59.999Z'],
])('in %s, %s is %s', (timeZone, from, instant) => {
  expect(periodOf({ from, timeZone }).from.toISOString()).toBe(instant);
});
