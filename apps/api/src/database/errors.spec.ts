import { readFileSync } from 'node:fs';
import { isOutage } from './errors.js';

const failure = (fields, message = 'It failed') => Object.assign(new Error(message), fields);
const fromPrisma = (cause) => failure({ code: 'P2010', meta: { driverAdapterError: { cause } } });

test.each([
  failure({ code: '57P01' }),
  failure({ code: '53100' }),
  failure({ code: '25006' }),
  failure({ code: 'ECONNREFUSED' }),
  failure({ code: 'ENOENT', syscall: 'connect' }),
  failure({ code: 'CERT_HAS_EXPIRED' }),
  fromPrisma({ kind: 'DatabaseNotReachable' }),
  fromPrisma({ kind: 'postgres', originalCode: '57014' }),
])('an outage: %j', (error) => expect(isOutage(error)).toBe(true));

test.each([
  ['pg/lib/client.js', 'Connection terminated unexpectedly'],
  ['pg/lib/client.js', 'Query read timeout'],
  ['pg/lib/client.js', 'Client has encountered a connection error and is not queryable'],
  ['pg-pool/index.js', 'timeout exceeded when trying to connect'],
  ['pg-pool/index.js', 'Connection terminated due to connection timeout'],
])('an outage that %s tells by its words alone: %s', (file, message) => {
  expect(readFileSync(`node_modules/${file}`, 'utf8')).toContain(`new Error('${message}'`);
  expect(isOutage(new Error(message))).toBe(true);
});

test.each([
  new TypeError("Cannot read properties of undefined (reading 'connection')"),
  new ReferenceError('timeout is not defined'),
  failure({ code: '42703' }, 'column "timeout" does not exist'),
  failure({ code: 'ENOENT', syscall: 'open' }),
  fromPrisma({ kind: 'postgres', originalCode: '23514' }),
  'timeout',
  null,
])('a bug: case %#', (error) => expect(isOutage(error)).toBe(false));
