import { setImmediate as letOthersRun } from 'node:timers/promises';
import {
  type Beacons,
  carryOut,
  checkToken,
  loggedPartOf,
  Refusal,
  type RowChange,
  type Seeds,
  type State,
  type World,
} from '#casino';
import { nodeHashes } from '#fair-shoe/node-hashes';
import type { Prisma } from '#prisma/client';
import type { Secrets } from '../secrets/secrets.js';
import { Commit } from './commit.js';
import { idOfText, idSource } from '../database/ids.js';
import { restoredRefusal, ROTATED_MESSAGE } from '../database/installation.js';
import type { Done, Job, Outcome } from './job.js';
import type { Journal } from '../database/journal.js';
import { load } from './load.js';
import { holdsLocks, lock, WRITE_TIMEOUT_MS } from './lock.js';
import type { Query, Work } from '../database/transaction.js';

/** Settling this many bettors takes a few milliseconds. */
const FACTS_AT_A_STRETCH = 250;

export interface BatchOptions {
  seeds: Seeds;
  secrets: Secrets;
  beacons?: Beacons;
  journal: Journal;
  /** Returns the rows that tell a table's subscribers of a command. */
  announce: (done: Done) => RowChange[];
  waitsForAccounts: boolean;
  isSynchronous: boolean;
}

/** The one write path: lock, load, decide, commit. It takes two round trips, unless it pays a crowd. */
export function writeBatch(
  jobs: Job[],
  options: BatchOptions,
): Work<{ outcomes: Outcome[]; commit: Commit }> {
  const needs = jobs.map(({ command, actor }) =>
    actor.role === 'bettor' && actor.sessionId
      ? { ...command.needs, sessionId: actor.sessionId }
      : command.needs,
  );
  const requestIds = jobs.map(({ requestId }) => requestId).filter((id) => id !== null);

  return async (query, { sendLast, allow }) => {
    const locking = lock(query, needs, options.waitsForAccounts).then((locked) => {
      if (locked.betCount > 0) allow(2 * (WRITE_TIMEOUT_MS + locked.betCount));
      return locked;
    });
    const [locked, { state, stored, nowMicroseconds, wasRestored, masterKeyCheck, transactionId }] =
      await Promise.all([locking, load(query, needs, requestIds)]);
    const now = new Date(Math.floor(nowMicroseconds / 1000)).toISOString();
    const world: World = {
      now,
      newId: idSource(nowMicroseconds),
      seeds: options.seeds,
      beacons: options.beacons,
      hashes: nodeHashes,
    };
    const commit = new Commit(stored);

    // To an instance without the key in force, every new seed would look damaged.
    const hasKey = options.secrets.follow(masterKeyCheck);
    const areHeld = needs.map((each) => holdsLocks(locked, each, state));
    async function outcomeOf(job: Job, place: number): Promise<Outcome> {
      if (wasRestored && !job.isRecovery) return { error: restoredRefusal(options) };
      if (!wasRestored && job.isRecovery)
        return { error: new Refusal('unavailable', 'Play has resumed already.') };
      if (!hasKey) return { error: new Refusal('unavailable', ROTATED_MESSAGE) };
      if (!areHeld[place]) return 'missed';
      const undo = state.savepoint();
      try {
        return await runJob(job, state, world, commit, options);
      } catch (error) {
        // Neither a refusal nor a bug in one command fails its neighbours.
        undo();
        return { error };
      }
    }
    const outcomes: Outcome[] = [];
    for (const [place, job] of jobs.entries()) outcomes.push(await outcomeOf(job, place));

    if (commit.isLarge) await sendInTurn(query, commit.pieces(options.journal, transactionId));
    else {
      const statement = commit.toStatement(options.journal, transactionId);
      if (statement) sendLast(statement.text, statement.values);
    }
    return { outcomes, commit };
  };
}

/** Each statement is made while the database runs the one before. */
async function sendInTurn(query: Query, statements: Iterable<Prisma.Sql>): Promise<void> {
  let previous: Promise<unknown> | undefined;
  for (const { text, values } of statements) {
    await previous;
    previous = query(text, values);
  }
  await previous;
}

async function runJob(
  job: Job,
  state: State,
  world: World,
  commit: Commit,
  { announce }: BatchOptions,
): Promise<Outcome> {
  const { command, actor, reply, requestId } = job;
  const revoked = actor.role === 'bettor' && 'accountId' in command.needs && checkToken(state, world, actor);
  if (revoked) throw revoked;
  const fingerprint = requestId && idOfText(JSON.stringify(reply.request));
  const earlier = requestId && !reply.resumes ? state.find('request', requestId) : undefined;
  if (earlier && earlier.fingerprint !== fingerprint) {
    throw new Refusal(
      'idempotency-key-reused',
      'This Idempotency-Key was used for a different request. Give each request its own.',
    );
  }
  if (earlier?.answer === null) {
    throw new Refusal(
      'request-in-progress',
      "The first request with this key is waiting for the casino's wallet. Send it again shortly.",
    );
  }
  if (earlier) return { replay: earlier.answer };

  const done: Done = { facts: [], changes: [], state, now: world.now };
  const { facts, changes } = done;
  for (const [fact, rows] of carryOut(state, command.decide(state, world, actor))) {
    changes.push(...rows);
    if (facts.push(fact) % FACTS_AT_A_STRETCH === 0) await letOthersRun();
  }
  const answer = reply.answer(done);
  const extras = announce(done);
  if (requestId && fingerprint) {
    const isUnfinished = facts.some(({ type }) => type === 'debit-reserved');
    const stored = isUnfinished ? null : (reply.memo?.shorten?.(answer) ?? answer);
    extras.push(['request', { id: requestId, fingerprint, answer: stored, createdAt: world.now }]);
  }

  for (const change of extras) state.put(change);
  for (const change of changes.concat(extras)) commit.add(change);
  for (const fact of facts) {
    const logged = loggedPartOf(fact, state.isUpgraded);
    if (logged) commit.facts.push(logged);
    const claimed =
      fact.type === 'debit-ended' &&
      fact.status !== 'confirmed' &&
      state.get('wallet_transaction', fact.debitId).requestId;
    if (claimed) commit.releasedRequestIds.push(claimed);
  }
  return { answer };
}
