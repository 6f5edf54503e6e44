import { applyDecorators } from '@nestjs/common';
import { ApiProperty, getSchemaPath } from '@nestjs/swagger';
import { RECORD_TYPES, type RecordType } from '#audit-log';
import { IsChosenId, IsDigits, IsOneOf, IsServerId, type FieldDocs, Optional } from '../http/fields.js';
import { MAX_LIMIT, PeriodQuery } from '../http/paging.js';
import { COUNT, TEXT } from '../http/schemas.js';

export const DEFAULT_ENTRIES = 50;

const IsLogIndex = (notes: FieldDocs): PropertyDecorator => IsDigits(0, Number.MAX_SAFE_INTEGER, notes);

export const SinceSize = (): PropertyDecorator =>
  applyDecorators(
    IsLogIndex({
      description:
        'The size of a checkpoint that you kept. It adds the proof that the log has only grown since.',
    }),
    Optional(),
  );

export class EntriesQuery extends PeriodQuery {
  @Optional()
  @IsLogIndex({
    default: 0,
    description: 'The lowest index to list. After archiving, leave it out to start at `archivedBefore`.',
  })
  start?: number;
  @Optional() @IsDigits(1, MAX_LIMIT, { default: DEFAULT_ENTRIES }) limit?: number;
  @Optional() @IsOneOf(RECORD_TYPES) type?: RecordType;
  @Optional() @IsServerId() roundId?: string;
  @Optional() @IsChosenId({ description: 'Only the records that have this `accountId`.' }) accountId?: string;
}

export class InclusionQuery {
  @IsLogIndex({ example: 0 }) index!: number;
  @IsLogIndex({ example: 1, description: 'The size of the checkpoint to prove it against.' }) size!: number;
}

export class ConsistencyQuery {
  @IsLogIndex({ example: 1 }) oldSize!: number;
  @IsLogIndex({ example: 2 }) newSize!: number;
}

export class ExportQuery extends PeriodQuery {
  @SinceSize() sinceSize?: number;
}

export class AuditKey {
  @ApiProperty({ ...TEXT, description: 'The name of this log.' }) origin!: string;
  @ApiProperty({ ...TEXT, description: 'For `baccarat verify --key`. Keep your own copy.' })
  verifierKey!: string;
}

export class AuditArchive {
  @ApiProperty({
    type: 'string',
    format: 'date-time',
    nullable: true,
    description: 'History before this time is in the archive. It is null if nothing is archived.',
  })
  archivedBefore!: string | null;
}

export class LogEntry {
  @ApiProperty(COUNT) index!: number;
  @ApiProperty({
    // A generator for a language without unions takes the first schema. The inner `oneOf` keeps the field `type` in
    // the TypeScript client, whose generator drops it from a union that stands directly in an `allOf`.
    allOf: [{ $ref: getSchemaPath('JsonObject') }, { oneOf: [{ $ref: getSchemaPath('LogRecord') }] }],
    description: 'See docs/log-format.md.',
  })
  record!: object;
}

export class LogEntries extends AuditArchive {
  @ApiProperty({ type: [LogEntry] }) data!: LogEntry[];
}

export class MerkleProof {
  @ApiProperty({ type: 'array', items: TEXT, description: 'In base64, in the order of RFC 6962.' })
  hashes!: string[];
}
