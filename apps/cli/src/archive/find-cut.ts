import { type ArchiveRun, type Cut } from './run.js';
import { digestOfParts, type Manifest, type PartPlan } from './manifest.js';

const LOGGED_AT = `SELECT record::json ->> 'loggedAt' AS time FROM log_entry WHERE index = $1`;

/** Throws if the database lacks the record. */
export async function readLoggedAt(run: ArchiveRun, index: number): Promise<string> {
  const [record] = await run.read<{ time: string }>(LOGGED_AT, [index]);
  if (!record) throw new Error(`The audit log has lost record ${index}. Run \`baccarat verify --database\`.`);
  return record.time;
}

/** Returns the part whose period ends at this time or holds the moment before it. */
export const partEndingFrom = ({ parts }: Pick<Manifest, 'parts'>, time: string): PartPlan | undefined =>
  parts.find(({ to }) => to >= time);

/**
 * Returns the cut at a time in this part's period, or at its end. The database must have the log without a gap from
 * `firstKnownIndex` on.
 */
export async function findCut(
  run: ArchiveRun,
  manifest: Pick<Manifest, 'parts' | 'files'>,
  part: PartPlan,
  before: string,
  firstKnownIndex: number,
): Promise<Cut> {
  const start = Math.max(part.start, firstKnownIndex);
  const firstIndex = Math.max((await run.log.firstIndexFrom(new Date(before), part.end, start)) - 1, 0);
  const parts = Math.max(run.cut.parts, part.number);
  return { before, firstIndex, parts, digest: digestOfParts(manifest, parts) };
}
