import { TimeZone } from '#api/reports/time-zone';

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
