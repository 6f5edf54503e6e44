// The columns of each Parquet file, in their order. They are part of the format: see docs/archive-format.md.
import type { SchemaElement } from 'hyparquet';
import type { ArchivedTable } from '../manifest.js';
import type { ArchivedRows } from './archived-rows.js';

export type ColumnType = 'string' | 'time' | 'int32' | 'int64' | 'boolean' | 'list';

type TypesFor<Value> = [Value] extends [string]
  ? 'string' | 'time'
  : [Value] extends [number]
    ? 'int32' | 'int64'
    : [Value] extends [boolean]
      ? 'boolean'
      : 'list';

/** A question mark says that the column can be null. */
type Declaration<Value> = `${TypesFor<NonNullable<Value>>}${null extends Value ? '?' : ''}`;

// Ids are strings, because Spark refuses a file that has Parquet's UUID type.
const DECLARATIONS: {
  [Table in ArchivedTable]: { [Name in keyof ArchivedRows[Table]]: Declaration<ArchivedRows[Table][Name]> };
} = {
  round: {
    id: 'string',
    tableId: 'string',
    shoeId: 'string',
    accountId: 'string?',
    brandId: 'string?',
    number: 'int32',
    status: 'string',
    rulesVersion: 'int32',
    lastInShoe: 'boolean',
    openedAt: 'time',
    closesAt: 'time?',
    finishedAt: 'time?',
    playerCards: 'list?',
    playerTotal: 'int32?',
    bankerCards: 'list?',
    bankerTotal: 'int32?',
    winner: 'string?',
    natural: 'boolean?',
    key: 'string?',
    previousKey: 'string?',
    clientSeed: 'string?',
    voidCause: 'string?',
    voidBy: 'string?',
    voidReason: 'string?',
    beaconChain: 'string?',
    beaconRound: 'int64?',
    beaconSignature: 'string?',
    totals: 'string?',
  },
  bet: {
    id: 'string',
    tableId: 'string',
    roundId: 'string',
    accountId: 'string',
    brandId: 'string?',
    sessionId: 'string?',
    debitId: 'string?',
    type: 'string',
    amount: 'int64',
    currency: 'string',
    status: 'string',
    placedAt: 'time',
  },
  settlement: {
    id: 'string',
    betId: 'string',
    tableId: 'string',
    roundId: 'string',
    accountId: 'string',
    brandId: 'string?',
    type: 'string',
    outcome: 'string',
    refundCause: 'string?',
    stake: 'int64',
    payout: 'int64',
    commission: 'int64',
    currency: 'string',
    settledAt: 'time',
  },
  ledger_entry: {
    id: 'string',
    accountId: 'string',
    brandId: 'string?',
    sequence: 'int64',
    kind: 'string',
    amount: 'int64',
    balanceAfter: 'int64?',
    currency: 'string',
    roundId: 'string?',
    reference: 'string?',
    reason: 'string?',
    by: 'string?',
    createdAt: 'time',
  },
  wallet_transaction: {
    id: 'string',
    kind: 'string',
    status: 'string',
    accountId: 'string',
    brandId: 'string?',
    sessionId: 'string?',
    currency: 'string',
    amount: 'int64',
    tableId: 'string',
    roundId: 'string',
    debitIds: 'list',
    roundClosed: 'boolean',
    attempts: 'int32',
    createdAt: 'time',
    finishedAt: 'time?',
    held: 'boolean',
    heldAt: 'time?',
    dueAt: 'time?',
    inFlight: 'boolean',
    wasResolved: 'boolean',
    requestId: 'string?',
  },
};

export interface Column {
  name: string;
  type: ColumnType;
  isNullable: boolean;
}

export const columnsOf = (table: ArchivedTable): Column[] =>
  Object.entries<string>(DECLARATIONS[table]).map(([name, declaration]) => ({
    name,
    type: declaration.replace('?', '') as ColumnType,
    isNullable: declaration.endsWith('?'),
  }));

// Older engines read `converted_type`, and newer ones `logical_type`.
const PARQUET_TYPES: Record<ColumnType, Omit<SchemaElement, 'name'>> = {
  string: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  time: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MILLIS',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MILLIS' },
  },
  int32: { type: 'INT32' },
  int64: { type: 'INT64' },
  boolean: { type: 'BOOLEAN' },
  list: { num_children: 1, converted_type: 'LIST', logical_type: { type: 'LIST' } },
};

const LIST_OF_STRINGS: SchemaElement[] = [
  { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
  { name: 'element', repetition_type: 'REQUIRED', ...PARQUET_TYPES.string },
];

export const parquetSchemaOf = (columns: Column[]): SchemaElement[] => [
  { name: 'root', num_children: columns.length },
  ...columns.flatMap(({ name, type, isNullable }): SchemaElement[] => [
    { name, repetition_type: isNullable ? 'OPTIONAL' : 'REQUIRED', ...PARQUET_TYPES[type] },
    ...(type === 'list' ? LIST_OF_STRINGS : []),
  ]),
];
