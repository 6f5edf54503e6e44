import type { Side, Winner } from './coup.js';

export const ROAD_ROWS = 6;

export type MarkColor = 'red' | 'blue';

export interface Cell {
  column: number;
  row: number;
}

export type Bead = Cell & { winner: Winner };
/** A cell of the big road. Its winner is `tie` only while the shoe has had nothing but ties. */
export type BigRoadCell = Bead & { ties: number };
export type Mark = Cell & { color: MarkColor };

type DerivedRoads<Value> = Record<'bigEyeBoy' | 'smallRoad' | 'cockroachPig', Value>;

export interface Roads extends DerivedRoads<Mark[]> {
  beadPlate: Bead[];
  bigRoad: BigRoadCell[];
  /** The marks that a win of each side would add. */
  next: Record<Side, DerivedRoads<MarkColor | null>>;
  counts: Record<Winner | 'rounds', number>;
}

/** The scoreboards of one shoe, from the winners of its settled rounds in order. */
export function roadsOf(winners: readonly Winner[]): Roads {
  const sides = winners.filter((winner) => winner !== 'tie');
  const count = (winner: Winner): number => winners.filter((each) => each === winner).length;
  const nextMarks = (side: Side): DerivedRoads<MarkColor | null> =>
    forEachLag((lag) => marksOf([...sides, side], lag).at(-1) ?? null);

  return {
    beadPlate: winners.map((winner, n) => ({
      column: Math.floor(n / ROAD_ROWS),
      row: n % ROAD_ROWS,
      winner,
    })),
    bigRoad: layOut(countTies(winners), ({ winner }) => winner),
    ...forEachLag((lag) => {
      const marks = marksOf(sides, lag).map((color) => ({ color }));
      return layOut(marks, ({ color }) => color);
    }),
    next: { player: nextMarks('player'), banker: nextMarks('banker') },
    counts: { player: count('player'), banker: count('banker'), tie: count('tie'), rounds: winners.length },
  };
}

function forEachLag<Value>(make: (lag: number) => Value): DerivedRoads<Value> {
  return { bigEyeBoy: make(1), smallRoad: make(2), cockroachPig: make(3) };
}

function countTies(winners: readonly Winner[]): { winner: Winner; ties: number }[] {
  const cells: { winner: Winner; ties: number }[] = [];
  for (const winner of winners) {
    const last = cells.at(-1);
    if (!last) cells.push({ winner, ties: Number(winner === 'tie') });
    else if (winner === 'tie') last.ties++;
    else if (last.winner === 'tie') last.winner = winner;
    else cells.push({ winner, ties: 0 });
  }
  return cells;
}

/** Red where the big road repeats the pattern of `lag` streaks before, blue where it breaks it. */
function marksOf(sides: readonly Side[], lag: number): MarkColor[] {
  const streaks: number[] = [];
  const marks: MarkColor[] = [];
  for (const [index, side] of sides.entries()) {
    const length = side === sides[index - 1] ? (streaks.pop() ?? 0) + 1 : 1;
    const compared = streaks.at(length === 1 ? -1 - lag : -lag);
    if (compared !== undefined) {
      const repeats = length === 1 ? compared === streaks.at(-1) : compared !== length - 1;
      marks.push(repeats ? 'red' : 'blue');
    }
    streaks.push(length);
  }
  return marks;
}

function layOut<Item>(items: readonly Item[], streakOf: (item: Item) => string): (Cell & Item)[] {
  const taken = new Set<number>();
  const isFree = (column: number, row: number): boolean =>
    row < ROAD_ROWS && !taken.has(column * ROAD_ROWS + row);
  let [column, row, hasTurned] = [0, 0, false];
  let streak: string | undefined;

  return items.map((item) => {
    if (streakOf(item) !== streak) {
      [streak, column, row, hasTurned] = [streakOf(item), 0, 0, false];
      while (!isFree(column, 0)) column++;
    } else if (hasTurned || !isFree(column, row + 1)) {
      hasTurned = true;
      column++;
    } else {
      row++;
    }
    taken.add(column * ROAD_ROWS + row);
    return { column, row, ...item };
  });
}
