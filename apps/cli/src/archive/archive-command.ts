import { getPriority, setPriority } from 'node:os';
import { Command } from 'commander';
import type { Query } from '#api/database/query';
import { withStorage } from '../with-storage.js';
import { readTime } from './read-time.js';
import { restoreCommand } from './restore/restore-command.js';

const DAY_MS = 86_400_000;

/** On a machine that also runs the service or the database, play comes first. A lower priority could make a run time out. */
const NICENESS = 7;

interface Options {
  before?: string;
  to?: string;
  allowRecent?: true;
}

/** It goes by the database's clock, as all history does. */
async function checkAge(query: Query, before: string, minimumDays: number): Promise<void> {
  const [{ now }] = (await query('SELECT clock_timestamp() AS now')) as [{ now: Date }];
  const ageMs = now.getTime() - Date.parse(before);
  if (ageMs < 0)
    throw new Error(`--before is in the future. By the database's clock it is ${now.toISOString()}.`);
  if (ageMs < minimumDays * DAY_MS) {
    throw new Error(
      `--before is less than ${minimumDays} days ago (BACCARAT_IDEMPOTENCY_DAYS), so a request that is repeated ` +
        'could get 410 in place of its answer. Give an earlier time, or --allow-recent.',
    );
  }
}

async function archive({ before: beforeText, to, allowRecent }: Options): Promise<void> {
  // Commander would demand required options of the subcommand too.
  if (beforeText === undefined || to === undefined) throw new Error('Give both --before and --to.');
  const before = readTime('--before', beforeText);
  const [{ openStore }, { ArchiveRun }, { archiveHistory }, { describeOutcome }] = await Promise.all([
    import('./store/open-store.js'),
    import('./run.js'),
    import('./archive-history.js'),
    import('./describe-outcome.js'),
  ]);
  setPriority(Math.max(getPriority(), NICENESS));
  const store = await openStore(to);
  const outcome = await withStorage(
    async (storage, { idempotencyDays }) => {
      await checkAge(storage.database.query, before, allowRecent ? 0 : idempotencyDays);
      return ArchiveRun.perform(storage, (run) => archiveHistory(run, store, before));
    },
    { isPatient: true },
  ).finally(() => store.close());
  console.log(describeOutcome(outcome, store.url));
}

export const archiveCommand = new Command('archive')
  .description("move old history to a folder or a bucket while play goes on, with the service's settings")
  .option('--before <time>', 'a date, which means midnight in UTC, or a time with its offset')
  .option('--to <url>', 'a folder, or s3://BUCKET/PREFIX')
  .option('--allow-recent', 'accept a time that is less than BACCARAT_IDEMPOTENCY_DAYS ago')
  .addHelpText('after', '\nNothing is deleted until it is stored and verified. If a run stops, run it again.')
  .addCommand(restoreCommand)
  .action(archive);
