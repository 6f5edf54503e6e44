import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../harness/instance.js';
import type { Postgres } from '../harness/postgres.js';
import { eventually } from '../harness/processes.js';
import type { Findings } from './findings.js';
import type { Client } from './workload/client.js';

/** What an auditor would have kept. */
export interface Witness {
  verifierKey: string;
  checkpoint: string;
}

export async function witnessLog(client: Client): Promise<Witness> {
  const { verifierKey } = await client.read<{ verifierKey: string }>('/audit/key');
  // Any log extends the empty one, so a checkpoint of size 0 would prove nothing.
  const checkpoint = await eventually(async () => {
    const text = await client.readText('/audit/checkpoint');
    return Number(text.split('\n')[1]) > 0 ? text : null;
  });
  return { verifierKey, checkpoint };
}

export async function verifyLog(postgres: Postgres, witness: Witness, findings: Findings): Promise<void> {
  // The database's folder is removed however the run ends.
  const file = join(postgres.folder, 'witnessed-checkpoint.txt');
  writeFileSync(file, witness.checkpoint);
  const { code, stdout, stderr } = await runCommand(
    ['verify', '--database', '--key', witness.verifierKey, '--since', file],
    { DATABASE_URL: postgres.url },
  );
  if (code === 0) return;
  findings.add(`baccarat verify exited with ${String(code)}`, `${stdout}${stderr}`.trim().slice(0, 2000));
}
