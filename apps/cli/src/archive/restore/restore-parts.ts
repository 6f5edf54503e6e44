import { showProgress } from '../../terminal/progress.js';
import { type ArchiveFile, dayOf, type Manifest, type PartPlan, tableOfPath } from '../manifest.js';
import type { ArchiveRun } from '../run.js';
import type { ArchiveStore } from '../store/archive-store.js';
import { type InsertedCounts, Inserter } from './inserter.js';
import { PartReader } from './part-reader.js';
import { LedgerRestorer } from './restore-ledger.js';
import { RoundRestorer } from './restore-rounds.js';
import { WalletCallRestorer } from './restore-wallet-calls.js';
import type { RestoringScope } from './restoring-scope.js';

type Subject = 'rounds' | 'ledger' | 'calls';

function subjectOfFile({ path }: ArchiveFile): Subject {
  const table = tableOfPath(path);
  if (table === 'ledger_entry') return 'ledger';
  return table === 'wallet_transaction' ? 'calls' : 'rounds';
}

const dayOfFile = ({ path }: ArchiveFile): string => /day=([\d-]+)/.exec(path)?.[1] ?? '';

/** Rounds, bets and settlements are decoded once. The other files are first searched for what is wanted. */
function decodedCountOf({ path, count }: ArchiveFile): number {
  const table = tableOfPath(path);
  return table === 'round' || table === 'bet' || table === 'settlement' ? count : 2 * count;
}

/**
 * Inserts all that the database needs for the new cut. It reads the parts from the present cut back, and of those before
 * the new cut only the files that may hold something which later history rests on.
 */
export async function restoreParts(
  run: ArchiveRun,
  store: ArchiveStore,
  { parts, files }: Manifest,
  present: { before: string; part: PartPlan },
  scope: RestoringScope,
): Promise<InsertedCounts> {
  const inserter = new Inserter(run);
  const rounds = new RoundRestorer(run, inserter, scope, present.before);
  const ledger = new LedgerRestorer(inserter, scope);
  const calls = new WalletCallRestorer(run, inserter, scope);
  await ledger.surveyDatabase(run.read, present.before);

  for (const part of parts.slice(0, present.part.number).reverse()) {
    const listed = files.filter((file) => file.part === part.number);
    // If the clock was set back before a record was logged, it can be dated after its part. Its rows have its day.
    const mayReachCut =
      part.number >= scope.part.number ||
      listed.some((file) => tableOfPath(file.path) && dayOfFile(file) >= dayOf(scope.since));
    const needsRounds = mayReachCut || rounds.needs(part);
    const needs: Record<Subject, boolean> = {
      rounds: needsRounds,
      ledger: mayReachCut || ledger.needs(part),
      calls: needsRounds || calls.needs(part),
    };
    const needed = listed.filter((file) => needs[subjectOfFile(file)]);
    if (needed.length === 0) continue;

    const reader = await PartReader.open(store, parts, part, needed);
    const total = needed.reduce((sum, file) => sum + decodedCountOf(file), 0);
    const progress = showProgress(`Part ${part.number}`, total);
    let done = 0;
    reader.onRead = (count) => progress.update(Math.min((done += count), total));
    try {
      if (needs.rounds) await rounds.restore(reader);
      if (needs.ledger) await ledger.restore(reader);
      calls.reachBackTo(rounds.lowestRoundId);
      if (needs.calls) await calls.restore(reader);
    } finally {
      progress.stop();
    }
    console.error(
      part.to > scope.since
        ? `Part ${part.number} is read, and its history is in the database.`
        : `Part ${part.number} is searched for what later history rests on.`,
    );
  }
  rounds.checkComplete();
  return inserter.counts;
}
