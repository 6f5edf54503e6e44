import { breakIfArchived } from './break-if-archived.js';

const day = (number) => new Date(Date.UTC(2026, 0, number));

/** Stands for a database whose cut moves at a moment that the test chooses. */
function movingCut() {
  let state = { archivedBefore: null, generation: 0 };
  return {
    $queryRawUnsafe: async () => [state],
    moveTo: (...days) => {
      for (const number of days) state = { archivedBefore: day(number), generation: state.generation + 1 };
    },
  };
}

test.each([
  ['goes on if the cut stays before it', day(5), [5], ['first', 'second']],
  ['breaks if the cut passes its start', day(5), [6], ['first', 'archived']],
  ['breaks if the cut passes its start and comes back', day(5), [6, 4], ['first', 'unavailable']],
  ['of the whole log breaks at any cut', undefined, [1], ['first', 'archived']],
])('a download %s', async (_, from, moves, expected) => {
  const database = movingCut();
  async function* lines() {
    yield 'first';
    database.moveTo(...moves);
    yield 'second';
  }
  const received = [];
  try {
    for await (const line of breakIfArchived(database, from, lines())) received.push(line);
  } catch (error) {
    received.push(error.code);
  }
  expect(received).toEqual(expected);
});
