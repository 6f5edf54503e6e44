import { Command } from 'commander';
import { withStorage } from '../../with-storage.js';
import { readTime } from '../read-time.js';

async function restore({ since: sinceText, from }: { since: string; from: string }): Promise<void> {
  const since = readTime('--since', sinceText);
  const [{ openStore }, { ArchiveRun }, { restoreHistory }, { describeRestore }] = await Promise.all([
    import('../store/open-store.js'),
    import('../run.js'),
    import('./restore-history.js'),
    import('./describe-restore.js'),
  ]);
  const store = await openStore(from);
  const outcome = await withStorage(
    (storage) => ArchiveRun.perform(storage, (run) => restoreHistory(run, store, since)),
    { isPatient: true },
  ).finally(() => store.close());
  console.log(describeRestore(outcome, store.url));
}

export const restoreCommand = new Command('restore')
  .description(
    "bring archived history back into the database while play goes on, with the service's settings",
  )
  .requiredOption('--since <time>', 'a date, which means midnight in UTC, or a time with its offset')
  .requiredOption('--from <url>', 'the folder, or s3://BUCKET/PREFIX')
  .addHelpText('after', '\nThe archive is only read. If a run stops, run it again.')
  .action(restore);
