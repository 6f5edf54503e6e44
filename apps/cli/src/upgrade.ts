import { Command } from 'commander';
import { withStorage } from './with-storage.js';

async function run(): Promise<void> {
  // Opening the database upgrades it.
  const wasUpgraded = await withStorage((storage) => Promise.resolve(storage.wasUpgraded));
  console.log(
    wasUpgraded
      ? 'Upgraded. Instances of an older version can change nothing now.'
      : 'The database is upgraded already.',
  );
}

export const upgradeCommand = new Command('upgrade')
  .description("migrate the database without starting the service, with the service's settings")
  .action(run);
