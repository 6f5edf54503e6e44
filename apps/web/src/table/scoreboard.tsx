import type { VNode } from 'preact';
import type { Roads } from '#client';
import { type Cell, type Game, type MarkColor, ROAD_ROWS, roadsOf, WINNERS } from '#client/rules';
import { words } from '../parts/locale.js';
import { sideName } from '../parts/names.js';

const EMPTY = roadsOf([]);

interface RoadProps<Mark> {
  name: string;
  columns: number;
  cells: Mark[];
  describe: (cell: Mark) => string;
  /** In a square of 10 around the origin. */
  draw: (cell: Mark) => VNode;
}

/** The newest columns, as on a casino's screen. */
function Road<Mark extends Cell>({ name, columns, cells, describe, draw }: RoadProps<Mark>): VNode {
  const first = Math.max(0, ...cells.map(({ column }) => column + 2 - columns));
  const [width, height] = [columns * 10, ROAD_ROWS * 10];
  const across = Array.from({ length: ROAD_ROWS }, (_, row) => `M0 ${row * 10}H${width}`);
  const down = Array.from({ length: columns }, (_, column) => `M${column * 10} 0V${height}`);
  const latest = cells.slice(-6).map(describe).join(', ');
  return (
    <figure class="road">
      <figcaption>{name}</figcaption>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={words.roads.latest(name, latest)}>
        <path class="lines" d={[...across, ...down].join('')} />
        {cells
          .filter(({ column }) => column >= first)
          .map((cell) => (
            <g transform={`translate(${(cell.column - first) * 10 + 5} ${cell.row * 10 + 5})`}>
              {draw(cell)}
            </g>
          ))}
      </svg>
    </figure>
  );
}

// Red and blue also differ in shape or slant.
const shape = (style: string, color: MarkColor): VNode =>
  color === 'red' ? (
    <circle class={`${style} red`} r="3.4" />
  ) : (
    <rect class={`${style} blue`} x="-3" y="-3" width="6" height="6" rx="1" />
  );
const slash = (color: MarkColor): VNode => (
  <path class={`hollow ${color}`} d={color === 'red' ? 'M-3 3L3-3' : 'M-3-3L3 3'} />
);

const DERIVED = [
  ['bigEyeBoy', (color: MarkColor): VNode => shape('hollow', color)],
  ['smallRoad', (color: MarkColor): VNode => shape('solid', color)],
  ['cockroachPig', slash],
] as const;

export function Scoreboard({ roads = EMPTY, game }: { roads?: Roads; game: Game }): VNode {
  const winnerOf = ({ winner }: Roads['beadPlate'][number]): string => sideName(winner, game);
  return (
    <section class="scoreboard" aria-label={words.roads.title}>
      <div class="panel big-road">
        <p class="counts">
          {WINNERS.map((winner) => (
            <span class={winner}>
              {sideName(winner, game)} <strong>{roads.counts[winner]}</strong>
            </span>
          ))}
        </p>
        <Road
          name={words.roads.bigRoad}
          columns={26}
          cells={roads.bigRoad}
          describe={winnerOf}
          draw={({ winner, ties }) => (
            <>
              {winner !== 'tie' && shape('hollow', winner === 'banker' ? 'red' : 'blue')}
              {ties > 0 && <path class="hollow green" d="M-4 4L4-4" />}
              {ties > 1 && <text y="2.1">{ties}</text>}
            </>
          )}
        />
      </div>
      <div class="panel other-roads">
        <Road
          name={words.roads.beadPlate}
          columns={22}
          cells={roads.beadPlate}
          describe={winnerOf}
          draw={(cell) => (
            <>
              <circle class={`bead ${cell.winner}`} r="4.4" />
              <text class="letter" y="2.1">
                {winnerOf(cell)[0]}
              </text>
            </>
          )}
        />
        <div class="derived">
          {DERIVED.map(([road, draw]) => (
            <Road
              name={words.roads[road]}
              columns={12}
              cells={roads[road]}
              describe={({ color }) => words.roads.marks[color]}
              draw={({ color }) => draw(color)}
            />
          ))}
        </div>
        <p class="counts">
          {(['player', 'banker'] as const).map((side) => (
            <span>
              {words.roads.ifWins(sideName(side, game))}{' '}
              <svg
                class="next"
                viewBox="0 0 30 10"
                role="img"
                aria-label={DERIVED.map(([road]) => words.roads.marks[roads.next[side][road] ?? 'none']).join(
                  ', ',
                )}
              >
                {DERIVED.map(([road, draw], place) => {
                  const color = roads.next[side][road];
                  return color && <g transform={`translate(${place * 10 + 5} 5)`}>{draw(color)}</g>;
                })}
              </svg>
            </span>
          ))}
        </p>
      </div>
    </section>
  );
}
