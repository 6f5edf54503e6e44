import { setImmediate as letOthersRun } from 'node:timers/promises';
import {
  type Beacons,
  applyDecision,
  checkToken,
  type RequiredRows,
  Refusal,
  type RowChange,
  type ShoeSeeds,
  tokenRevoked,
  type DecisionContext,
} from '#casino';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { isEndedByRecovery } from '../auth/caller.js';
import { idSource } from '../database/ids.js';
import { restoredRefusal, ROTATED_MESSAGE } from '../database/installation.js';
import { Journal } from '../database/journal.js';
import type { Work } from '../database/transaction.js';
import { Secrets } from '../secrets/secrets.js';
import type { CommandResult } from './command-result.js';
import { Commit } from './commit.js';
import { findEarlierRequest, rowsToStoreResponse } from './idempotency.js';
import type { Job, Outcome } from './job.js';
import { load, type Loaded } from './load.js';
import { holdsLocks, lock, WRITE_TIMEOUT_MS } from './lock.js';

/** A large deal lets other requests run after this many facts, which take a few milliseconds. */
const FACTS_BETWEEN_YIELDS = 250;

/** Returns the rows that tell a table's listeners what a command did. They are committed with the command. */
export type TableEventRows = (result: CommandResult) => RowChange[];

export interface BatchDependencies {
  seeds: ShoeSeeds;
  secrets: Secrets;
  journal: Journal;
  tableEventRows: TableEventRows;
  /** Undefined when no beacon relay is set. */
  beacons?: Beacons;
}

export interface BatchOptions extends BatchDependencies {
  /** Whether to wait for accounts that another transaction has locked, instead of skipping their jobs. */
  waitsForAccounts: boolean;
  /** Whether commits wait for a standby. It changes only the advice in a refusal. */
  isSynchronous: boolean;
}

function needsOf({ command, actor }: Job): RequiredRows {
  return actor.role === 'bettor' && actor.sessionId
    ? { ...command.needs, sessionId: actor.sessionId }
    : command.needs;
}

/** The one write path: lock, load, decide, commit. It takes two round trips, unless it deals a very large round. */
export function writeBatch(
  jobs: Job[],
  options: BatchOptions,
): Work<{ outcomes: Outcome[]; commit: Commit }> {
  const needs = jobs.map(needsOf);
  const requestIds = jobs.map(({ requestId }) => requestId).filter((id) => id !== null);

  return async (query, transaction) => {
    // 1 and 2. Lock and load. Both are sent at once, and the database runs them in this order.
    const locking = lock(query, needs, options.waitsForAccounts).then((locked) => {
      if (locked.betCount > 0) transaction.extendDeadline(2 * (WRITE_TIMEOUT_MS + locked.betCount));
      return locked;
    });
    const [locked, loaded] = await Promise.all([locking, load(query, needs, requestIds)]);
    const holdsItsLocks = needs.map((each) => holdsLocks(locked, each, loaded.state));

    // 3. Decide. Each job sees what the jobs before it did.
    const context = contextOf(loaded, options);
    const commit = new Commit(loaded.stored);
    const outcomes: Outcome[] = [];
    for (const [index, job] of jobs.entries()) {
      const refusal = checkInstallation(job, loaded, options);
      if (refusal) outcomes.push({ error: refusal });
      else if (!holdsItsLocks[index]) outcomes.push('locked-out');
      else outcomes.push(await runJob(job, loaded, context, commit, options.tableEventRows));
    }

    // 4. Commit. Nobody gets a response until the transaction has ended.
    await commit.send(query, transaction, options.journal, loaded.transactionId);
    return { outcomes, commit };
  };
}

function contextOf(
  { nowMicroseconds, serverRun }: Loaded,
  { seeds, beacons }: BatchDependencies,
): DecisionContext {
  const now = new Date(Math.floor(nowMicroseconds / 1000)).toISOString();
  return {
    now,
    serverRun,
    newId: idSource(nowMicroseconds),
    seeds,
    beacons: beacons && withFixedNewest(beacons),
    hashes: nodeHashes,
  };
}

/** The context's clock stands still, so the newest beacon must too. Otherwise two guards of one command could disagree. */
function withFixedNewest(beacons: Beacons): Beacons {
  const current = beacons.current();
  return {
    current: () => current,
    isOut: (beacon) => beacons.isOut(beacon),
    signatureOf: (beacon) => beacons.signatureOf(beacon),
  };
}

function checkInstallation(job: Job, loaded: Loaded, options: BatchOptions): Refusal | undefined {
  if (loaded.wasRestored && !job.isRecovery) return restoredRefusal(options);
  if (!loaded.wasRestored && job.isRecovery) return new Refusal('unavailable', 'Play has resumed already.');
  if (job.actor.role === 'bettor' && isEndedByRecovery(job.actor, loaded.recoveryId)) return tokenRevoked();
  // To an instance that lacks the active master key, every new seed would look damaged.
  return options.secrets.selectActiveKey(loaded.masterKeyCheck)
    ? undefined
    : new Refusal('unavailable', ROTATED_MESSAGE);
}

/** Runs one job's command, and adds its rows to the commit. Neither a refusal nor a bug affects the other jobs. */
async function runJob(
  job: Job,
  { state, recoveryId }: Loaded,
  context: DecisionContext,
  commit: Commit,
  tableEventRows: TableEventRows,
): Promise<Outcome> {
  const { command, actor, plan } = job;
  const undo = state.savepoint();
  try {
    const badToken =
      actor.role === 'bettor' && 'accountId' in command.needs && checkToken(state, context, actor);
    if (badToken) throw badToken;
    const earlier = findEarlierRequest(job, state);
    if (earlier) return { storedResponse: earlier.answer };

    const result: CommandResult = {
      facts: [],
      changes: [],
      state,
      now: context.now,
      recoveryId: recoveryId ?? undefined,
    };
    for (const [fact, rows] of applyDecision(state, command.decide(state, context, actor))) {
      result.changes.push(...rows);
      if (result.facts.push(fact) % FACTS_BETWEEN_YIELDS === 0) await letOthersRun();
    }

    const response = plan.toResponse(result);
    const extraRows = [...tableEventRows(result), ...rowsToStoreResponse(job, response, context.now)];
    const abandonedRequestId = plan.abandonedRequestId?.(result);
    for (const change of extraRows) state.put(change);
    commit.add(result.facts, result.changes.concat(extraRows));
    if (abandonedRequestId) commit.deleteRequest(abandonedRequestId);
    if (plan.bulkUpdate) commit.addBulkUpdate(plan.bulkUpdate);
    if (plan.reportedBalance) commit.addReportedBalance(plan.reportedBalance);
    return { response };
  } catch (error) {
    undo();
    return { error };
  }
}
