import { mkdir, rename, rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Failure, TrustAnchors } from '#audit-log';
import { linesOf } from '#audit-log/verify/split-lines';
import { readHeader } from '#audit-log/verify/read-lines';
import type { Finding } from '#audit-log/watch/index';
import { streamText } from '../terminal/read-text.js';
import { verifyFile } from '../verify/verify-file.js';
import type { RemoteLog } from './remote-log.js';

const EXPORT = 'export.ndjson';
const KEPT = 'kept-checkpoint.txt';

const shellQuote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** Saves the evidence of a finding in a new folder. Returns the instructions that it wrote to README.txt. */
export async function saveEvidence(
  folder: string,
  finding: Finding,
  log: RemoteLog,
  trust: TrustAnchors,
): Promise<string> {
  const { served, kept, page } = finding.evidence;
  const save = (name: string, text: string): Promise<void> =>
    writeFile(join(folder, name), text, { flush: true });
  // The data already received is saved first, because a house that has been caught may serve nothing more.
  await mkdir(folder, { recursive: true });
  await save('served-checkpoint.txt', served);
  if (kept) await save(KEPT, kept.note);
  if (page) await save('records.json', JSON.stringify(page));
  await save('README.txt', `${finding.message}\n`);
  if (finding.kind !== 'fork' && finding.kind !== 'wrong-record') return '';

  const flags = [
    ...[trust.verifierKey, ...(trust.olderKeys ?? [])].map((key) => `--key ${shellQuote(key.trim())}`),
    ...(trust.beaconChains ?? []).map((hash) => `--beacon-chain ${hash.trim()}`),
    ...(kept ? [`--since ${KEPT}`] : []),
  ].join(' ');
  const advice = await fetchExport(folder, finding, log, { ...trust, since: kept?.note }).then(
    () =>
      `To confirm it offline, run this in the folder of the evidence, with verifier keys that you trust:\n\nbaccarat verify ${EXPORT} ${flags}`,
    async (error: unknown) => {
      const nextStep = (await log.hasArchive().catch(() => false))
        ? 'The records that show it may be archived. To look for it there, run this in the folder of the evidence, ' +
          `with the archive's URL:\n\nbaccarat verify --archive URL ${flags}`
        : 'Start the watcher again to ask once more.';
      return `The service gave no export that confirms it. ${(error as Error).message}\n${nextStep}`;
    },
  );
  await save('README.txt', `${finding.message}\n\n${advice}\n`);
  return advice;
}

/**
 * Saves the smallest export in which the verifier finds the same failure. A failing consistency proof convinces no
 * third party, because anybody can make one. So the export of a fork includes the kept size, and shows a different
 * root for that same size.
 */
async function fetchExport(
  folder: string,
  finding: Finding,
  log: RemoteLog,
  trust: TrustAnchors,
): Promise<void> {
  const path = join(folder, `${EXPORT}.new`);
  let fault: unknown;
  for (const period of await periodsFor(finding, log)) {
    try {
      const { bavail, bsize } = await statfs(folder);
      await writeFile(path, log.export(period, (bavail * bsize) / 2));
      if (await confirms(path, trust, finding)) {
        await rename(path, join(folder, EXPORT));
        return;
      }
      fault = new Error('Its export shows something else.');
    } catch (error) {
      fault = error;
    }
    await rm(path, { force: true });
  }
  throw fault;
}

/**
 * Returns ever wider periods to try. Some failures, such as a wrong balance, show only in a replay from the first
 * record.
 */
async function periodsFor({ evidence }: Finding, log: RemoteLog): Promise<Record<string, string>[]> {
  const { kept, page, index = 0 } = evidence;
  const [record] = kept
    ? await log.records(kept.size - 1, 1).catch(() => [])
    : [page?.records[index - page.start]];
  const atMs = Date.parse(String((Object(record) as { loggedAt?: unknown }).loggedAt));
  if (Number.isNaN(atMs)) return [{}];
  const [from, to] = [new Date(atMs).toISOString(), new Date(atMs + 1).toISOString()];
  return [{ from, to }, { to }, {}];
}

/**
 * Returns whether the export shows this very finding. An export can also fail in ways that prove nothing, for example
 * because it omits an earlier record that it needs.
 */
async function confirms(path: string, trust: TrustAnchors, finding: Finding): Promise<boolean> {
  const { isSigned, failures } = await verifyFile(path, trust);
  if (finding.kind === 'wrong-record') {
    const isSame = ({ index, message }: Failure): boolean =>
      index === finding.evidence.index && finding.message.endsWith(message);
    return isSigned && failures.some(isSame);
  }
  const isFork = failures.some(({ message }) =>
    message.startsWith('The log does not extend the kept checkpoint'),
  );
  return isFork && !(await hasConsistencyProof(path));
}

async function hasConsistencyProof(path: string): Promise<boolean> {
  for await (const [line] of linesOf(streamText(path))) if (line) return 'consistency' in readHeader(line);
  return false;
}
