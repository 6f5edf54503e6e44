import { Command } from 'commander';
import { readTime } from './archive/read-time.js';
import { withStorage } from './with-storage.js';

async function recount(options: { since?: string }): Promise<void> {
  const since = new Date(options.since === undefined ? 0 : readTime('--since', options.since));
  const { repairTotals } = await import('#api/reports/totals/repair-totals');
  let shownDay = '';
  const { start, quarters } = await withStorage(({ database }) =>
    repairTotals(database, since, (quarter) => {
      const day = quarter.toISOString().slice(0, 'YYYY-MM-DD'.length);
      if (day !== shownDay) console.error(`Counting ${day}.`);
      shownDay = day;
    }),
  );
  console.log(`Quarters of an hour that were counted again: ${quarters}.`);
  if (start > since) {
    console.log(
      `The totals before ${start.toISOString()} are unchanged, because their bets are archived. ` +
        'To count those too, run `baccarat archive restore` first.',
    );
  }
}

export const recountCommand = new Command('recount')
  .description(
    "count the reports' totals again from the bets while play goes on, with the service's settings",
  )
  .option('--since <time>', 'a date, which means midnight in UTC, or a time with its offset')
  .action(recount);
