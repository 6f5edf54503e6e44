import { Command } from 'commander';
import { isReason, REASON_RULE } from '#api/http/reason';
import { withStorage } from './with-storage.js';

async function run({ lossless = false, reason }: { lossless?: boolean; reason: string }): Promise<void> {
  if (!isReason(reason)) throw new Error(`--reason ${REASON_RULE}.`);
  const { recover } = await import('#api/recovery/recover');
  const result = await withStorage((storage) => recover(storage, { lossless, reason }));
  for (const id of result.abandonedShoeIds)
    console.log(`The seed of shoe ${id} is damaged. It was abandoned, and its open bets refunded.`);
  for (const id of result.deferredShoeIds) {
    console.log(
      `Shoe ${id} was set aside, and deals no further round. Its open round is dealt when its beacon comes. If its seed is damaged, repair the seed, or void the round once that is allowed.`,
    );
  }
  console.log(
    lossless
      ? 'Play goes on with the same shoes, and the audit log with the same verifier key:'
      : `Rounds voided: ${result.voidedRounds}. Shoes finished: ${result.finishedShoes}. Play goes on with new shoes.\n` +
          'Signed records may have been lost, so the audit log has a new origin. Give auditors its verifier key:',
  );
  console.log(result.verifierKey);
}

export const recoverCommand = new Command('recover')
  .description("make a restored or failed-over database safe to play on, with the service's settings")
  .option('--reason <text>', 'why, for the audit log', 'The database was restored or failed over.')
  .option('--lossless', 'keep the shoes and the log as they are; only if no commit can have been lost')
  .action(run);
