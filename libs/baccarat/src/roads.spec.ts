import fc from 'fast-check';
import { roadsOf } from './index.js';

const roads = (letters) =>
  roadsOf([...letters].map((letter) => ({ P: 'player', B: 'banker', T: 'tie' })[letter]));
const colors = (marks) => marks.map(({ color }) => color[0]).join('');
const places = (cells) => cells.map(({ column, row }) => `${column}${row}`).join(' ');

test.each([
  ['BBPP', 'r', '', ''],
  ['BPTBBPPPB', 'rbbrbb', 'bbbrb', 'brb'],
  ['TPPPBBTPBBBBPPB', 'rbbbrrbrb', 'brbrbbb', 'rrbbrr'],
])('the derived roads of %s', (letters, ...expected) => {
  const { bigEyeBoy, smallRoad, cockroachPig } = roads(letters);
  expect([bigEyeBoy, smallRoad, cockroachPig].map(colors)).toEqual(expected);
});

test('the bead plate goes down and then right, ties included', () => {
  const { beadPlate, counts } = roads('BPTBBPP');
  expect(places(beadPlate)).toBe('00 01 02 03 04 05 10');
  expect(counts).toEqual({ player: 3, banker: 3, tie: 1, rounds: 7 });
});

test('opening ties stand alone, then count on the first decided round', () => {
  expect(roads('TT').bigRoad).toEqual([{ column: 0, row: 0, winner: 'tie', ties: 2 }]);
  expect(roads('TTBT').bigRoad).toEqual([{ column: 0, row: 0, winner: 'banker', ties: 3 }]);
});

test('a change of winner straight after a tie starts a column', () => {
  expect(roads('BTP').bigRoad).toEqual([
    { column: 0, row: 0, winner: 'banker', ties: 1 },
    { column: 1, row: 0, winner: 'player', ties: 0 },
  ]);
});

test('a long streak turns right, and a second tail turns above the first and keeps going', () => {
  expect(places(roads('BBBBBBBPPPPPPPB').bigRoad)).toBe('00 01 02 03 04 05 15 10 11 12 13 14 24 34 20');
});

test('the next marks are those that the next win adds, and no two cells share a place', () => {
  const property = fc.property(fc.stringMatching(/^[PBT]{0,80}$/, { size: 'max' }), (letters) => {
    const [before, after] = [roads(letters), roads(`${letters}B`)];
    for (const name of ['bigEyeBoy', 'smallRoad', 'cockroachPig']) {
      expect(before.next.banker[name]).toBe(after[name][before[name].length]?.color ?? null);
    }
    expect(new Set(after.bigRoad.map(({ column, row }) => `${column},${row}`)).size).toBe(
      after.bigRoad.length,
    );
  });
  fc.assert(property, { seed: 1 });
});
