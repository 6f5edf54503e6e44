import { Command } from 'commander';
import { isReason, REASON_RULE } from '#api/http/reason';
import { withStorage } from './with-storage.js';

async function run({ reason }: { reason: string }): Promise<void> {
  if (!isReason(reason)) throw new Error(`--reason ${REASON_RULE}.`);
  const { rotate } = await import('#api/recovery/rotate-master-key');
  const { finishedShoes, verifierKey } = await withStorage((storage) => {
    if (storage.secrets.masterKeys.length < 2)
      throw new Error('Set BACCARAT_MASTER_KEY to NEW,OLD, here and on every instance.');
    return rotate(storage, reason);
  });
  console.log(
    finishedShoes === null
      ? 'The first key is in force already, and nothing needs the second. The verifier key is:'
      : `Shoes finished, at once or after their open round: ${finishedShoes}. Tokens and sessions have ended.\n` +
          'The old key may now be removed. Give auditors the new verifier key:',
  );
  console.log(verifierKey);
}

export const rotateCommand = new Command('rotate')
  .description(
    "change the master key while play goes on, with the service's settings and BACCARAT_MASTER_KEY=NEW,OLD",
  )
  .requiredOption('--reason <text>', 'why, for the audit log')
  .action(run);
