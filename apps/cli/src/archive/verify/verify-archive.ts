import {
  CannotCheck,
  EXPORT_FORMAT,
  EXPORT_VERSION,
  LogCheck,
  type Summary,
  type TrustAnchors,
  Violation,
} from '#audit-log';
import { nodePrimitives } from '#audit-log/node-primitives';
import { showProgress } from '../../terminal/progress.js';
import type { PartPlan } from '../manifest.js';
import { isCoveredBy } from '../part-rows.js';
import { ArchiveReader } from './archive-reader.js';

const DATABASE_NOT_CHECKED =
  'That this is the whole archive and not an earlier state of it, and all later history: that takes --database.';

/** Replays the archived log from its first record, and compares every file with it. */
export async function verifyArchive(url: string, trust: TrustAnchors): Promise<Summary> {
  const unread = new LogCheck(nodePrimitives, trust);
  let reader: ArchiveReader;
  try {
    reader = await ArchiveReader.open(url, trust);
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    unread.failures.push({ index: null, roundId: null, message: error.message });
    return { ...(await unread.finish()), kind: 'archive', isSigned: false };
  }
  try {
    const last = reader.manifest.parts.at(-1);
    if (!last) throw new CannotCheck(`The archive at ${url} has no finished part yet.`);
    return await replay(reader, last, trust);
  } finally {
    reader.close();
  }
}

async function replay(reader: ArchiveReader, last: PartPlan, trust: TrustAnchors): Promise<Summary> {
  const { checkpoint, after } = reader.manifest;
  if (reader.signedBy && trust.since) expectProvable(trust.since, checkpoint, last.end);
  const check = new LogCheck(
    nodePrimitives,
    {
      ...trust,
      // A manifest that is not signed fails anyway, and its sizes mean nothing.
      since: reader.signedBy && trust.since,
      verifierKey: reader.signedBy ?? trust.verifierKey,
      olderKeys: [trust.verifierKey, ...(trust.olderKeys ?? [])],
    },
    { givesAllRows: true, selects: (index, record) => isCoveredBy(last, index, record) },
  );
  const range = { from: null, to: last.to, start: 0, end: last.end, before: [], after };
  check.begin({ format: EXPORT_FORMAT, version: EXPORT_VERSION, kind: 'export', checkpoint, ...range });

  const progress = showProgress('Verifying', last.end);
  await reader
    .replayInto(check, { onProgress: (records) => progress.update(records) })
    .finally(() => progress.stop());
  const summary: Summary = { ...(await check.finish()), kind: 'archive' };
  if (!summary.ok) return summary;
  summary.checked.push(...reader.checked);
  summary.notChecked.unshift(...reader.notChecked, DATABASE_NOT_CHECKED);
  return summary;
}

/** The archive proves a kept checkpoint that lies within its records, or that is the manifest's own. */
function expectProvable(keptNote: string, note: string, end: number): void {
  const [origin, size] = note.split('\n');
  const [keptOrigin, keptSize] = keptNote.trim().split(/\s*[\r\n]/);
  if (keptOrigin !== origin || keptSize === size || !(Number(keptSize) > end)) return;
  throw new CannotCheck(
    `The kept checkpoint has ${Number(keptSize)} records, and the archive ends after ${end}. ` +
      'Add --database, which has the records between, or give an earlier checkpoint.',
  );
}
