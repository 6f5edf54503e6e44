import { IdWindow } from './id-window.js';

const idOf = (ms) => `00000000-${ms.toString(16).padStart(4, '0')}-7000-8000-000000000000`;

test('a window finds a recent id again, and admits that it cannot tell for a forgotten one', () => {
  const window = new IdWindow(10);
  const add = (ms) => window.add(idOf(ms), ms, false);
  for (let ms = 100; ms < 200; ms++) expect(add(ms)).toBe(true);
  expect(add(200)).toBe(true);
  for (let ms = 190; ms <= 200; ms++) expect(() => add(ms)).toThrow(/used twice/);
  expect([add(150), add(50), add(201)]).toEqual([false, false, true]);
});

test('an id must be of the time of its record, unless it was made earlier', () => {
  expect(() => new IdWindow().add(idOf(0), 900_001, false)).toThrow(/is not new/);
  expect(new IdWindow().add(idOf(0), 900_001, true)).toBe(true);
});
