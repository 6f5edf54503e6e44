import pg from 'pg';
import { startCommand } from '../harness/instance.js';
import { eventually, isRunning } from '../harness/processes.js';

/** The name by which PostgreSQL knows the connections of a run that a test holds up. */
const HELD_RUN = 'held-run';
export const OF_HELD_RUN = `datname = current_database() AND application_name = '${HELD_RUN}'`;

/** Starts a command, and returns once it waits for a lock that `statement` takes. */
export async function startHeldRun(casino, statement, args) {
  const blocker = new pg.Client(casino.databaseUrl);
  await blocker.connect();
  await blocker.query(`BEGIN; ${statement}`);
  const url = new URL(casino.env.DATABASE_URL);
  url.searchParams.set('application_name', HELD_RUN);
  const run = startCommand(args, { ...casino.env, DATABASE_URL: url.href });
  // The service may come to wait for the same lock.
  const blocked = `SELECT FROM pg_stat_activity WHERE ${OF_HELD_RUN} AND $1 = ANY(pg_blocking_pids(pid))`;
  try {
    await eventually(
      async () => !isRunning(run.child) || (await casino.sql(blocked, [blocker.processID])).length > 0,
    );
    if (!isRunning(run.child)) throw new Error(`The run ended, and never waited for ${statement}.`);
  } catch (error) {
    await blocker.end();
    throw error;
  }
  return { ...run, release: () => blocker.end() };
}
