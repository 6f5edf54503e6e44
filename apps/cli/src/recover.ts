import { Command } from 'commander';
import { isReason, REASON_RULE } from '#api/http/reason';
import type { Review } from '#api/recovery/review';
import { withStorage } from './with-storage.js';

const REVIEW_ADVICE: Record<keyof Review, [title: string, advice: string]> = {
  heldCalls: [
    'Held wallet calls',
    'Resolve each that was settled after the backup, and release the others, at /operate. On a copy, release none.',
  ],
  liveKeys: ['Live API keys', 'Revoke again each key that was revoked after the backup.'],
  walletSecrets: [
    'Brands with wallet secrets',
    'Set again each walletUrl and secret that was changed after the backup.',
  ],
  suspensions: ['Suspended accounts', 'Repeat each suspension, or its end, that came after the backup.'],
};

function printReview(review: Review): void {
  console.log('All tokens and sessions have ended. Review these, which are as they were in the backup:');
  for (const [name, [title, advice]] of Object.entries(REVIEW_ADVICE)) {
    const { count, items } = review[name as keyof Review];
    console.log(`\n${title}: ${count}. ${advice}`);
    for (const item of items) console.log(`  ${item}`);
    if (count > items.length) console.log(`  and ${count - items.length} more, which the API lists`);
  }
  console.log();
}

async function run({ lossless = false, reason }: { lossless?: boolean; reason: string }): Promise<void> {
  if (!isReason(reason)) throw new Error(`--reason ${REASON_RULE}.`);
  const { recover } = await import('#api/recovery/recover');
  const result = await withStorage((storage) => recover(storage, { lossless, reason }));
  if (result.review) printReview(result.review);
  for (const id of result.abandonedShoeIds)
    console.log(`The seed of shoe ${id} is damaged. It was abandoned, and its open bets refunded.`);
  for (const id of result.deferredShoeIds) {
    const when = lossless ? 'as usual' : 'when its beacon comes';
    console.log(
      `Shoe ${id} was set aside, and deals no further round. Its open round is dealt ${when}. If its seed is damaged, repair the seed, or void the round once that is allowed.`,
    );
  }
  console.log(
    lossless
      ? `Shoes finished: ${result.finishedShoes}. Play goes on with new shoes, and the audit log with the same verifier key:`
      : `Rounds voided: ${result.voidedRounds}. Shoes finished: ${result.finishedShoes}. Play goes on with new shoes.\n` +
          'Signed records may have been lost, so the audit log has a new origin. Give auditors its verifier key:',
  );
  console.log(result.verifierKey);
}

export const recoverCommand = new Command('recover')
  .description("make a restored or failed-over database safe to play on, with the service's settings")
  .option('--reason <text>', 'why, for the audit log', 'The database was restored or failed over.')
  .option(
    '--lossless',
    'keep the open rounds, tokens and log, and hold no wallet call; only if no commit can have been lost',
  )
  .action(run);
