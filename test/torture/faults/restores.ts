// A restore loses acknowledged requests, which no other fault may do. So restores come after the rest has been judged.
import type { SingleServer } from '../cluster/single-server.js';
import { logProgress } from '../support/log-progress.js';
import type { Options } from '../support/options.js';
import { Replayer } from '../workload/replayer.js';
import type { Targets } from './faults.js';

const FAULTS_PER_RESTORE = 25;

/** Restores base backups without `baccarat recover`, and repeats the play that each restore has lost. */
export async function restoreBackups(
  { faults, instances }: Options,
  { postgres }: SingleServer,
  { cluster, workload, auditor, archivist }: Targets,
): Promise<void> {
  const count = Math.ceil(faults / FAULTS_PER_RESTORE);
  if (count === 0) return;
  // Otherwise each restored database would have to archive the whole history again.
  await archivist.archiveBefore(Date.now());
  for (let number = 1; number <= count; number++) {
    const name = `replayer-${number}`;
    const replayer = new Replayer(name, workload.actor(name).client, workload.network.findings);
    // The cut is well before the backup, so the backup lacks a run of the archivist but none of the archive's records.
    const cutMs = Date.now();
    await replayer.prepare();
    const [backup] = await Promise.all([postgres.takeBaseBackup(), replayer.playSolo()]);
    await Promise.all([replayer.playEverywhere(), archivist.archiveBefore(cutMs)]);

    // An instance that lived through the restore would miss the lost records, and stop play until `recover`.
    await Promise.all([...cluster.instances].map((instance) => cluster.killInstance(instance)));
    await cluster.track(() => postgres.restore(backup));
    await Promise.all(Array.from({ length: instances }, () => cluster.startInstance()));
    const restoredAtMs = Date.now();
    await replayer.playEverywhere();
    await archivist.archiveBefore(restoredAtMs);
  }
  await auditor.verify('archive and database');
  logProgress(`Base backups restored without recover: ${count}`);
}
