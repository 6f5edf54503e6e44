import type { ComponentChildren, VNode } from 'preact';
import type { Schemas } from '#client';
import { DataTable } from '../parts/data-table.js';
import { formatByCode, formatPercent } from '../parts/money.js';
import { betName } from '../parts/names.js';
import { Report } from './report.js';
import type { ViewProps } from './view.js';

type Line = Schemas['RtpLine'];

const [WIDTH, BAND_HALF_WIDTH, MARGIN] = [260, 65, 8];

/** Each line has its own scale, because the band of a Tie bet is many times as wide as that of a Banker bet. */
function BandChart({ actualRtp, expectedRtp, bandLow, bandHigh, flagged }: Line): VNode {
  const reach = Math.max(bandHigh - expectedRtp, expectedRtp - bandLow) || 1;
  const place = (rtp: number): number =>
    Math.min(WIDTH - MARGIN, Math.max(MARGIN, WIDTH / 2 + ((rtp - expectedRtp) / reach) * BAND_HALF_WIDTH));
  const [low, high] = [place(bandLow), place(bandHigh)];
  const label = `${formatPercent(actualRtp)}, against a band from ${formatPercent(bandLow)} to ${formatPercent(bandHigh)}`;
  return (
    <svg class="band" viewBox={`0 0 ${WIDTH} 38`} role="img" aria-label={label}>
      <path class="axis" d={`M0 12H${WIDTH}`} />
      <rect x={low} y="3" width={high - low} height="18" rx="3" />
      <path class="expected" d={`M${WIDTH / 2} 0V24`} />
      <path class={`actual ${flagged ? 'flagged' : ''}`} d={`M${place(actualRtp)} 5l7 7l-7 7l-7-7Z`} />
      <text x={Math.min(low, WIDTH / 2 - 30)} y="35">
        {formatPercent(bandLow)}
      </text>
      <text x={Math.max(high, WIDTH / 2 + 30)} y="35">
        {formatPercent(bandHigh)}
      </text>
    </svg>
  );
}

function BandVerdict({ flagged, sampleTooSmall }: Line): VNode {
  if (flagged) return <span class="verdict failed">✗ Flagged</span>;
  return sampleTooSmall ? (
    <span class="verdict inconclusive">? Few rounds</span>
  ) : (
    <span class="verdict verified">✓ In the band</span>
  );
}

export function ReturnToPlayer(props: ViewProps): VNode {
  const { tables, currencies } = props;
  const columns = [
    'Bet',
    'Currency',
    'Return and its band',
    'Finding',
    'Actual',
    'Expected',
    'Rounds',
    'Turnover',
  ];
  const rowOf = (line: Line): ComponentChildren[] => [
    <>
      {betName(line.type, tables.find(({ id }) => id === line.tableId)?.game ?? 'mini-baccarat')}
      <div class="quiet">
        {line.tableId}, rules version {line.rulesVersion}
      </div>
    </>,
    line.currency,
    <BandChart {...line} />,
    <BandVerdict {...line} />,
    formatPercent(line.actualRtp),
    formatPercent(line.expectedRtp),
    line.rounds.toLocaleString(),
    formatByCode(line.turnover, line.currency, currencies),
  ];
  const show = (lines: Line[]): VNode => (
    <>
      <p class="quiet">
        The diamond is the actual return, and the upright line the expected one. A fair game lands in the band
        99 times in 100, so a long report has a flag now and then. With few rounds the band is only a rough
        guide.
      </p>
      <DataTable label="Return to player" columns={columns} rows={lines.map(rowOf)} firstNumericColumn={4} />
    </>
  );
  return <Report {...props} route="/v1/reports/rtp" show={show} />;
}
