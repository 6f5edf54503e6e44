import type { StoredEntry } from '#api/audit/log-reader';
import { parsed } from '#audit-log';
import { linesOf } from '#audit-log/verify/split-lines';
import { isObject, type LogRecord } from '#casino';
import { textOfLogFile } from './log-file.js';
import { logPathOf, type PartPlan } from './manifest.js';
import { DamagedFile } from './part-files.js';

/** A line of an export, as `formatLine` writes it. */
const RECORD_LINE = /^\{"index":(\d+),"record":(.*)\}$/s;

export interface ArchivedEntry extends StoredEntry {
  record: LogRecord;
}

/**
 * Yields the records of a part's log file from `start` to the end of its range, and throws `DamagedFile` if one is
 * missing. It checks no hash or signature, so the caller must prove each record.
 */
export async function* readRange(
  part: PartPlan,
  bytes: Buffer,
  start = part.start,
): AsyncGenerator<ArchivedEntry, void> {
  let next = start;
  try {
    for await (const lines of linesOf(textOfLogFile(bytes))) {
      for (const line of lines) {
        if (line.number === 1) continue;
        const [, digits, text = ''] = RECORD_LINE.exec(line.text) ?? [];
        const index = Number(digits);
        // This also passes over the context, whose records all come before the range.
        if (index < start) continue;
        const record = parsed(text);
        if (!isObject(record)) throw new Error(`Line ${line.number} is not a record.`);
        if (index !== next) throw new Error(`Line ${line.number} has record ${index} in place of ${next}.`);
        next++;
        yield { index, text, record: record as LogRecord };
      }
    }
    if (next < part.end) throw new Error(`It ends before record ${next}.`);
  } catch (error) {
    throw new DamagedFile(logPathOf(part), `was changed or damaged. ${(error as Error).message}`);
  }
}
