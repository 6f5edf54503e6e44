import { Command } from 'commander';
import { isReason, REASON_RULE } from '#api/http/reason';
import { withStorage } from './with-storage.js';

async function run({ lossless = false, reason }: { lossless?: boolean; reason: string }): Promise<void> {
  if (!isReason(reason)) throw new Error(`--reason ${REASON_RULE}.`);
  const { recover } = await import('#api/recovery/recover');
  const done = await withStorage((storage) => recover(storage, { lossless, reason }));
  for (const id of done.abandonedShoeIds)
    console.log(`The seed of shoe ${id} is damaged. It was abandoned, and its open bets refunded.`);
  for (const id of done.setAsideShoeIds) {
    console.log(
      `Shoe ${id} was set aside, and deals no further round. Either its round waits for a beacon, and is dealt when that comes, ` +
        'or its seed is damaged: then run `baccarat upgrade`, and void its round or finish it, which refunds its bets.',
    );
  }
  console.log(
    lossless
      ? 'Play goes on with the same shoes, and the audit log with the same verifier key:'
      : `Rounds voided: ${done.voidedRounds}. Shoes finished: ${done.finishedShoes}. Play goes on with new shoes.\n` +
          'Signed records may have been lost, so the audit log has a new origin. Give auditors its verifier key:',
  );
  console.log(done.verifierKey);
}

export const recoverCommand = new Command('recover')
  .description("make a restored or failed-over database safe to play on, with the service's settings")
  .option('--reason <text>', 'why, for the audit log', 'The database was restored or failed over.')
  .option('--lossless', 'keep the shoes and the log as they are; only if no commit can have been lost')
  .action(run);
