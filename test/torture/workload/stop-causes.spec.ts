import { causeOf, isCausedByFault } from './stop-causes.js';

const PROGRESS = 'Using the PostgreSQL database casino.\nPart 1 is verified, and history is archived.\n';
const isExcused = (message) => isCausedByFault(causeOf(`${PROGRESS}${message}\n`));

test.each([
  'read ECONNRESET',
  'write EPIPE',
  'connect ECONNREFUSED 127.0.0.1:5432',
  'Connection terminated unexpectedly',
  'Client has encountered a connection error and is not queryable',
  'Query read timeout',
  'terminating connection due to administrator command',
  'the database system is starting up',
  'canceling statement due to user request',
  'cannot execute UPDATE in a read-only transaction',
  'recovery is in progress',
  '\nInvalid `prisma.logHead.findFirst()` invocation:\n\n\nServer has closed the connection.',
  "\nInvalid `prisma.$queryRaw()` invocation:\n\n\nCan't reach database server at 127.0.0.1:5432",
  'The database did not answer in time.',
  'The database did not confirm a commit.',
  'The database did not confirm that its standby has what was read or written.',
  'The server is a standby, and takes no writes.',
  'The database was restored or failed over. Run this command again when play has resumed.',
  'The master key was changed. Restart this instance with the new one in BACCARAT_MASTER_KEY.',
  'The stored checkpoint has no valid signature by this key.',
])('a fault excuses %j', (message) => expect(isExcused(message)).toBe(true));

test.each([
  '',
  'Part 2 does not verify. The checkpoint has no valid signature by this key.',
  'Part 2 does not verify. A round was voided with recovery as its cause.',
  'The audit log has lost record 5. Run `baccarat verify --database`.',
  'duplicate key value violates unique constraint "bet_pkey"',
  "Cannot read properties of undefined (reading 'end')",
])('no fault excuses %j', (message) => expect(isExcused(message)).toBe(false));
