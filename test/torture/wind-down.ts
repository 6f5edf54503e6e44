import { sql } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import type { Findings } from './support/findings.js';
import { tablesIn } from './workload/casino.js';
import type { Workload } from './workload/workload.js';

const TABLE_TIMEOUT_MS = 20_000;

/** Longer than the longest pause between attempts at a wallet call. */
const REST_TIMEOUT_MS = 75_000;

const NEW_ROUNDS = 'SELECT 1 FROM round WHERE "tableId" = $1 AND "openedAt" > $2';

const UNFINISHED = `
  SELECT 1 FROM round WHERE status = 'open'
  UNION ALL SELECT 1 FROM wallet_transaction WHERE status = 'pending'
  UNION ALL SELECT 1 FROM journal
  LIMIT 1`;

/** Gives the service time to finish by itself. Nothing is dealt, voided or restarted to help it. */
export async function windDown(workload: Workload, databaseUrl: string, findings: Findings): Promise<void> {
  const { client } = workload.actor('closer');
  const calmSince = new Date();
  for (const { id } of tablesIn('timed')) {
    const hasNewRound = async (): Promise<boolean> =>
      (await sql(databaseUrl, NEW_ROUNDS, [id, calmSince])).length > 0;
    await eventually(hasNewRound, TABLE_TIMEOUT_MS).catch(() =>
      findings.add('A timed table has stopped', id),
    );
    await client.mustSucceed('PATCH', `/tables/${id}`, { status: 'paused' });
  }

  await Promise.all(workload.network.attemptsInFlight.keys());
  await eventually(async () => (await sql(databaseUrl, UNFINISHED)).length === 0, REST_TIMEOUT_MS).catch(() =>
    findings.add('The service did not come to rest', 'A round, a wallet call or a log entry is unfinished.'),
  );
}
