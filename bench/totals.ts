import { sql } from '../test/harness/postgres.js';
import { percentile, show } from './figures.js';
import type { Scenario } from './scenario.js';
import { playSolo, takeSeats } from './solo-load.js';

const TURNS = 8;

/** Solo play with the reports' totals being kept, and with their keeper idle, in turns. */
export const totals: Scenario = async ({ startServer, seconds }) => {
  const server = await startServer();
  const seats = await takeSeats(server, 'solo', await server.addBettors(2000));
  await playSolo(server, seats, { seconds: 10 });

  async function measure(isKeeping: boolean): Promise<number> {
    await server.waitUntilCounted();
    // The keeper finds nothing to count while its cursor is far ahead.
    const moveCursor = (records: string): Promise<unknown> =>
      sql(server.databaseUrl, `UPDATE totals_cursor SET "nextIndex" = "nextIndex" ${records}`);
    if (!isKeeping) await moveCursor('+ 1e12');
    const { perSecond } = await playSolo(server, seats, { seconds: seconds / 4 });
    if (!isKeeping) await moveCursor('- 1e12');
    return perSecond;
  }

  const shares: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const isKeepingFirst = turn % 2 === 0;
    const [first, second] = [await measure(isKeepingFirst), await measure(!isKeepingFirst)];
    shares.push(100 * (isKeepingFirst ? first / second : second / first));
  }

  show(
    'Solo play with the totals, mean',
    shares.reduce((sum, share) => sum + share) / TURNS,
    '% of its rate without',
  );
  show('In the worst turn', percentile(shares, 0.01), '%');
  show('In the best turn', percentile(shares, 1), '%');
};
