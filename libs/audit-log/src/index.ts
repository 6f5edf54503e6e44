export * from './base64.js';
export * from './checkpoint.js';
export * from './export-format.js';
export * from './faults.js';
export * from './primitives.js';
export * from './proofs.js';
export { FINISH_CAUSES, LEDGER_KINDS, VOID_CAUSES } from '#casino';
export type {
  LoggedFact as Fact,
  FinishCause,
  LedgerKind,
  LoggedBet,
  LoggedEntry,
  LoggedSettledBet,
  LogRecord,
  RecordFields,
  RecordType,
  VoidCause,
} from '#casino';
export { isLoggedLate } from './replay/clock.js';
export * from './tree.js';
export { ABANDONED, describeAbandoned } from './verify/findings.js';
export { MAX_LINE_LENGTH } from './verify/lines.js';
export * from './verify/log-check.js';
export { expectEachKeyOnce, parsed } from './verify/read-lines.js';
export type * from './verify/summary.js';
export * from './verify/verify-export.js';
export { RECORD_TYPES } from './verify/read-record.js';
