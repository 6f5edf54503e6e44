import pg from 'pg';
import { Secrets } from '#api/secrets/secrets';
import { Journal } from '#api/database/journal';
import { writeBatch } from '#api/writes/batch';
import { TEST_SETTINGS } from '../harness/instance.js';
import { PIT_BOSS } from './stacked-casino.js';

/** Runs commands in one transaction, which requests cannot be made to do. Each response is the command's facts. */
export async function runAsOneBatch({ databaseUrl }, commands, afterStatement?) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  let previous = client.query('BEGIN');
  const inTurn = (text, values?) =>
    (previous = previous.then(async () => {
      const { rows } = await client.query(text, values);
      await afterStatement?.(text);
      return rows;
    }));

  const plan = { toResponse: ({ facts }) => facts };
  const jobs = commands.map((command) => ({ command, plan, actor: PIT_BOSS, requestId: null }));
  const seeds = { isDamaged: () => false, keyOf: () => 'ab'.repeat(32) };
  const secrets = new Secrets({ masterKey: TEST_SETTINGS.BACCARAT_MASTER_KEY });
  const journal = new Journal(secrets);
  try {
    const work = writeBatch(jobs, {
      seeds,
      secrets,
      journal,
      tableEventRows: () => [],
      waitsForAccounts: true,
    });
    const { outcomes } = await work(inTurn, { sendWithCommit: inTurn, extendDeadline() {} });
    await inTurn('COMMIT');
    return outcomes;
  } finally {
    await client.end();
  }
}
