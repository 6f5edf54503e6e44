import { Command } from 'commander';
import { withStorage } from './with-storage.js';

async function run(): Promise<void> {
  const { Journal } = await import('#api/database/journal');
  const { upgrade } = await import('#api/database/upgrade');
  console.log(
    (await withStorage(({ database, secrets }) => upgrade(database, new Journal(secrets))))
      ? 'Upgraded. Instances of the older version can change nothing now, and auditors need this version of the verifier.'
      : 'The database is upgraded already.',
  );
}

export const upgradeCommand = new Command('upgrade')
  .description(
    "turn on this version's new features, once no older instance is needed, with the service's settings",
  )
  .action(run);
