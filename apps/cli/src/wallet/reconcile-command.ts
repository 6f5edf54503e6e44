import { Command, InvalidArgumentError } from 'commander';
import { END_OF_TIME_MS, parseTime } from '#api/http/times';
import { quoted } from '#casino';
import { counted } from '../lab/text-table.js';
import { brandExists, readCut } from './reconcile-calls.js';
import { Reconciliation } from './reconcile.js';

interface CommandOptions {
  brand?: string;
  from?: Date;
  to?: Date;
}

function dateOrTime(text: string): Date {
  const time = parseTime(text);
  if (time) return time;
  throw new InvalidArgumentError(
    'It must be a date in UTC such as 2026-03-01, or a time with an offset such as 2026-03-01T00:00+01:00.',
  );
}

export const reconcileCommand = new Command('reconcile')
  .description(
    "compare the calls that a wallet confirmed with the casino's file, with the service's settings",
  )
  .argument(
    '<file>',
    'a CSV file with the columns transactionId and amount, in minor units; - is standard input',
  )
  .option('--brand <id>', "the brand whose wallet it is; without this, the house's own wallet")
  .option('--from <time>', 'only calls that were confirmed at this date or time, or later', dateOrTime)
  .option('--to <time>', 'only calls that were confirmed before this date or time', dateOrTime)
  .addHelpText('after', '\nExits with 0 if both agree, 1 if they differ, and 2 if it could not compare them.')
  .action(reconcile);

async function reconcile(path: string, options: CommandOptions): Promise<void> {
  const { brand: brandId = null, from = new Date(0), to = new Date(END_OF_TIME_MS) } = options;
  if (from >= to) throw new Error('--to is the first moment that is left out, so it must be after --from.');

  // These imports are late so that other commands start quickly.
  const file = await (await import('./reconcile-file.js')).readCasinoFile(path);
  const { withSnapshot } = await import('./reconcile-database.js');
  const { totals, start } = await withSnapshot(async (query) => {
    if (brandId !== null && !(await brandExists(query, brandId)))
      throw new Error(`There is no brand ${quoted(brandId)}. Check the id.`);
    const cut = await readCut(query);
    const start = cut.startOf(options);
    const selection = {
      brandId,
      from: start ?? from,
      to,
      cut,
      isCutShort: !options.from && cut.time !== null,
    };
    return { start, totals: await new Reconciliation(file, selection, console.log).run(query) };
  });
  const { fileRows, rowsOutsidePeriod, archivedRows, confirmedCalls, differences } = totals;

  const wallet = brandId === null ? "The house's wallet" : `The wallet of ${brandId}`;
  const since = start ? ` from ${start.toISOString()}` : '';
  const until = options.to ? ` before ${to.toISOString()}` : '';
  const skipped =
    rowsOutsidePeriod > 0 ? `, with ${counted(rowsOutsidePeriod, 'row')} outside the period` : '';
  if (start && !options.from)
    console.log(`Calls that ended before ${start.toISOString()} are in the archive, and are not compared.`);
  console.log(`${wallet} confirmed ${counted(confirmedCalls, 'call')}${since}${until}.`);
  console.log(`The file has ${counted(fileRows, 'row')}${skipped}.`);
  if (archivedRows > 0) {
    const notCompared =
      `Could not compare ${counted(archivedRows, 'row')} with calls that may be in the archive. ` +
      'Use a file that starts at the cut or later, or bring those calls back with `baccarat archive restore`.';
    if (differences === 0) throw new Error(`${notCompared} The other rows agree.`);
    console.log(notCompared);
  }
  console.log(differences === 0 ? 'No differences.' : `Found ${counted(differences, 'difference')}.`);
  process.exitCode = differences === 0 ? 0 : 1;
}
