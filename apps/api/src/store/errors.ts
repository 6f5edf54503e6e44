export class DatabaseTimeout extends Error {
  constructor() {
    super('The database did not answer in time.');
  }
}

/** The connection failed during COMMIT, so the transaction may or may not have taken effect. */
export class UnknownCommit extends Error {
  constructor(cause: unknown) {
    super('The database did not confirm a commit.', { cause });
  }
}

export class LockMissed extends Error {
  constructor() {
    super('A row appeared after the locks were taken.');
  }
}

const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK = '40P01';

// SQLSTATE classes: connection, authorisation, rollback, resources, a state that forbids it, shutdown,
// system. Then a read-only server, an idle transaction, a missing database; Node's sockets; Prisma's own.
const OUTAGE_CODES = /^((08|28|40|53|55|57|58)\w{3}|25006|25P03|3D000|E(?!RR_)[A-Z_]+|P10\d\d|P2024|P2037)$/;
const OUTAGE_MESSAGES = /connection|timeout|not queryable|after calling end|database system is/i;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code);

/** Prisma keeps the server's code deep inside its own error. */
function serverCodeOf(error: Error): string {
  type Wrapped = { cause?: { originalCode?: string } };
  const { meta } = error as { meta?: { driverAdapterError?: Wrapped } };
  return (meta?.driverAdapterError ?? (error as Wrapped)).cause?.originalCode ?? codeOf(error);
}

export const isLockConflict = (error: unknown): boolean =>
  error instanceof LockMissed || codeOf(error) === LOCK_NOT_AVAILABLE || codeOf(error) === DEADLOCK;

/** Whether the fault is the database's state, which may pass, and not a bug. */
export function isOutage(error: unknown): boolean {
  if (error instanceof DatabaseTimeout || error instanceof UnknownCommit) return true;
  if (typeof error !== 'object' || error === null || !('message' in error)) return false;
  const { message } = error as Error;
  const codes = [codeOf(error), serverCodeOf(error as Error)];
  return codes.some((code) => OUTAGE_CODES.test(code)) || OUTAGE_MESSAGES.test(message);
}
