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

export class NotReplicated extends Error {
  constructor() {
    super('The database did not confirm that its standby has what was read or written.');
  }
}

export class OnStandby extends Error {
  constructor() {
    super('The server is a standby, and takes no writes.');
  }
}

const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK = '40P01';

// These SQLSTATE classes: connection, authorisation, rollback, resources, wrong state, shutdown and system error.
// And these codes: a read-only server, an idle transaction and a missing database.
const SERVER_OUTAGES = /^((08|28|40|53|55|57|58)\w{3}|25006|25P03|3D000)$/;
const SOCKET_OUTAGES =
  /^E(CONN(REFUSED|RESET|ABORTED)|(HOST|NET)(UNREACH|DOWN)|TIMEDOUT|PIPE|NOTFOUND|AI_AGAIN|ADDRNOTAVAIL)$/;
const PRISMA_OUTAGES = /^(P10\d\d|DatabaseNotReachable|ConnectionClosed|SocketTimeout|TlsConnectionError)$/;

/** `pg` and its pool throw these errors without a code. */
const DRIVER_OUTAGES = new Set([
  'Connection terminated',
  'Connection terminated unexpectedly',
  'Connection terminated due to connection timeout',
  'timeout exceeded when trying to connect',
  'timeout expired',
  'Query read timeout',
  'Client has encountered a connection error and is not queryable',
  'Client was closed and is not queryable',
  'Cannot use a pool after calling end on the pool',
  'The server does not support SSL connections',
  'There was an error establishing an SSL connection',
]);

/** Prisma keeps the server's code, or its own name for a socket's, deep inside its error. */
function codeOf(error: unknown): string {
  type Wrapped = { code?: unknown; cause?: { originalCode?: string; kind?: string } };
  const outer = error as (Wrapped & { meta?: { driverAdapterError?: Wrapped } }) | null | undefined;
  const { cause } = outer?.meta?.driverAdapterError ?? outer ?? {};
  return cause?.originalCode ?? cause?.kind ?? String(outer?.code);
}

export const isLockConflict = (error: unknown): boolean =>
  codeOf(error) === LOCK_NOT_AVAILABLE || codeOf(error) === DEADLOCK;

/** A standby refuses a write with 25006, and the question for its WAL position with 55000. */
export const isReadOnly = (error: unknown): boolean =>
  error instanceof OnStandby || ['25006', '55000'].includes(codeOf(error));

/** Whether the database is out of disk space or memory, or over its provider's quota. */
export const isOutOfSpace = (error: unknown): boolean => ['53100', '53200', '53400'].includes(codeOf(error));

export const isCertificateError = (error: unknown): boolean => /CERT|^UNABLE_TO_VERIFY_/.test(codeOf(error));

/** Whether the error means that the database is unavailable for now, as opposed to a bug. */
export function isOutage(error: unknown): boolean {
  if ([DatabaseTimeout, UnknownCommit, NotReplicated, OnStandby].some((kind) => error instanceof kind))
    return true;
  const { name, message = '', syscall } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  return (
    [SERVER_OUTAGES, SOCKET_OUTAGES, PRISMA_OUTAGES].some((codes) => codes.test(codeOf(error))) ||
    syscall === 'connect' ||
    isCertificateError(error) ||
    (name === 'Error' && DRIVER_OUTAGES.has(message))
  );
}
