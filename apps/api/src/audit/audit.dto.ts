import { RECORD_TYPES, type RecordType } from '#audit-log';
import { Field, Optional } from '../platform/http/input.js';
import * as kinds from '../platform/http/kinds.js';
import { MAX_LIMIT, PeriodQuery } from '../platform/http/paging.js';
import { Shown } from '../platform/http/shown.js';

export const DEFAULT_ENTRIES = 50;

const place = kinds.digits(0, Number.MAX_SAFE_INTEGER);

const SinceSize = (): PropertyDecorator =>
  Optional(place, {
    description:
      'The size of a checkpoint that you kept. It adds the proof that the log has only grown since.',
  });

export class EntriesQuery {
  @Optional(place, { default: 0, description: 'The lowest index to list.' }) start?: number;
  @Optional(kinds.digits(1, MAX_LIMIT), { default: DEFAULT_ENTRIES }) limit?: number;
  @Optional(kinds.oneOf(RECORD_TYPES)) type?: RecordType;
  @Optional(kinds.uuid) roundId?: string;
}

export class InclusionQuery {
  @Field(place, { example: 0 }) index!: number;
  @Field(place, { example: 1, description: 'The size of the checkpoint to prove it against.' }) size!: number;
}

export class ConsistencyQuery {
  @Field(place, { example: 1 }) oldSize!: number;
  @Field(place, { example: 2 }) newSize!: number;
}

export class ExportQuery extends PeriodQuery {
  @SinceSize() sinceSize?: number;
}

export class ReceiptQuery {
  @Optional(kinds.callerId, {
    description:
      "One account's part in the round. A token gets its own; a key gets the whole round without this.",
  })
  accountId?: string;

  @SinceSize() sinceSize?: number;
}

export class AuditKey {
  @Shown(kinds.anyText, { description: 'The name of this log.' }) origin!: string;
  @Shown(kinds.anyText, { description: 'For `baccarat verify --key`. Keep your own copy.' })
  verifierKey!: string;
}

export class LogEntry {
  @Shown(kinds.count) index!: number;
  @Shown(
    { schema: { type: 'object', additionalProperties: true } },
    { description: 'See docs/log-format.md.' },
  )
  record!: object;
}

export class LogEntries {
  @Shown([LogEntry]) data!: LogEntry[];
}

export class MerkleProof {
  @Shown(kinds.arrayOf(kinds.anyText), { description: 'In base64, in the order of RFC 6962.' })
  hashes!: string[];
}
