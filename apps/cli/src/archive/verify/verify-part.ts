import { describeFailure } from '#audit-log';
import { logPathOf, type PartPlan } from '../manifest.js';
import { PartLogCheck, type PartLogOptions, type PartLogResult } from './part-log-check.js';
import { PartRowsCheck, type RowsOptions } from './part-rows-check.js';

/** Returns all that is wrong with a part's files. Each failure names its file. */
export async function findPartFailures(
  part: PartPlan,
  previous: PartPlan | undefined,
  files: ReadonlyMap<string, Buffer>,
  options: PartLogOptions & RowsOptions,
): Promise<PartLogResult> {
  const file = logPathOf(part);
  const bytes = files.get(file);
  if (!bytes)
    return { failures: [{ index: null, roundId: null, file, message: 'It is missing.' }], isSigned: false };
  const rows = new PartRowsCheck(part, files, options);
  const { failures, isSigned } = await new PartLogCheck(part, previous, rows, options).run(bytes);
  // Rows that differ from a faulty export may well be right.
  if (failures.length > 0) return { failures: failures.map((each) => ({ ...each, file })), isSigned };
  return { failures: await rows.finish(), isSigned };
}

/**
 * Verifies one part alone. Its log file must replay as an ordinary export, and its Parquet files must hold exactly the
 * rows that its records make final. Throws an error that names each file at fault.
 */
export async function verifyPart(
  part: PartPlan,
  previous: PartPlan | undefined,
  files: ReadonlyMap<string, Buffer>,
  options: PartLogOptions & RowsOptions,
): Promise<void> {
  const { failures } = await findPartFailures(part, previous, files, options);
  if (failures.length > 0)
    throw new Error(`Part ${part.number} does not verify. ${failures.map(describeFailure).join('\n')}`);
}
