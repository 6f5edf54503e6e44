/** What a command prints on its way: its progress, and the lines of its log. */
const PROGRESS = /^(Using |Waiting for |Part \d+ is |\{"level")/;

/** Whatever else such a message says, it claims that history is damaged, and no fault may do that. */
const DAMAGE = /does not verify|baccarat verify|archive of another log/;

/** A fault can take the database away, or change the master key. These are the words for either, whoever reports it. */
const EFFECTS_OF_FAULTS = [
  /connect|socket|ECONN|EPIPE|ETIMEDOUT|write after end|not queryable|reach database server/i,
  /timeout|timed out|did not answer in time|canceling statement/i,
  /The database at DATABASE_URL cannot be used|the database system is/,
  /The database did not confirm|does not take the facts/,
  /standby|read-only|(during|with) recovery|recovery is in progress|restored or failed over/,
  /A later run of `baccarat archive` has taken over/,
  /master key|BACCARAT_MASTER_KEY|The stored checkpoint has no valid signature/,
];

/** Returns the error with which a command stopped, on one line. */
export const causeOf = (output: string): string =>
  output
    .split('\n')
    .filter((line) => line.trim() !== '' && !PROGRESS.test(line))
    .join(' ');

export const isCausedByFault = (cause: string): boolean =>
  !DAMAGE.test(cause) && EFFECTS_OF_FAULTS.some((words) => words.test(cause));
