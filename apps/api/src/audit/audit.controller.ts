import type { Readable } from 'node:stream';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { consistencySpans, inclusionSpans, type Span } from '#audit-log';
import { invalid } from '#casino';
import { TheCaller } from '../auth/caller.decorator.js';
import type { Caller } from '../auth/caller.js';
import { type Reader, TheReader } from '../auth/reader.js';
import { ALL_ROLES, PUBLIC, Route, STAFF } from '../auth/route.js';
import { Database } from '../database/database.js';
import { periodOf } from '../http/paging.js';
import { IdPath } from '../http/paths.js';
import { Secrets } from '../secrets/secrets.js';
import {
  AuditKey,
  ConsistencyQuery,
  ExportQuery,
  InclusionQuery,
  MerkleProof,
  ReceiptQuery,
} from './audit.dto.js';
import { exportPeriod } from './export-period.js';
import { accountInReceipt, exportReceipt } from './export-receipt.js';
import { checkSize } from './file-parts.js';
import { LogKey } from './log-key.js';
import { LogReader } from './log-reader.js';
import { readHashes } from './read-hashes.js';
import { NDJSON_TYPE, sendLines } from './send-lines.js';

@ApiTags('Audit')
@Controller('v1')
export class AuditController {
  private readonly logKey: LogKey;
  /** Checkpoints come from the replica too, so that none is ahead of the proofs and exports. */
  private readonly reader: LogReader;

  constructor(
    private readonly database: Database,
    secrets: Secrets,
  ) {
    this.logKey = new LogKey(secrets);
    this.reader = new LogReader(database.replica);
  }

  @Get('audit/key')
  @Route({ access: PUBLIC, summary: "Read the log's verifier key", answer: AuditKey })
  async readAuditKey(): Promise<AuditKey> {
    const { origin } = await new LogReader(this.database.prisma).head();
    return { origin, verifierKey: this.logKey.verifierKeyFor(origin) };
  }

  @Get('audit/checkpoint')
  @Route({
    access: PUBLIC,
    summary: 'Read the newest signed checkpoint',
    description:
      'A C2SP signed note. One that is kept outside the casino exposes a later rewrite of the log.',
    text: ['text/plain'],
  })
  async readCheckpoint(): Promise<string> {
    return (await this.reader.head()).checkpoint;
  }

  @Get('audit/proofs/inclusion')
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'Prove that a record is in the log',
    answer: MerkleProof,
  })
  async proveInclusion(@Query() { index, size }: InclusionQuery): Promise<MerkleProof> {
    checkSize('size', size, await this.reader.head());
    if (index >= size) throw invalid('index', 'must be less than size');
    return this.proofOf(inclusionSpans(index, size));
  }

  @Get('audit/proofs/consistency')
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'Prove that the log only grew between two sizes',
    answer: MerkleProof,
  })
  async proveConsistency(@Query() { oldSize, newSize }: ConsistencyQuery): Promise<MerkleProof> {
    checkSize('newSize', newSize, await this.reader.head());
    if (oldSize > newSize) throw invalid('oldSize', 'must not be more than newSize');
    return this.proofOf(consistencySpans(oldSize, newSize));
  }

  @Get('audit/export')
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'Export the log, or a period of it',
    description: 'A file that `baccarat verify` checks offline. The period applies to `loggedAt`.',
    text: [NDJSON_TYPE],
  })
  async exportLog(
    @Query() query: ExportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    const lines = await exportPeriod(this.reader, { ...periodOf(query), sinceSize: query.sinceSize });
    return sendLines(reply, 'audit-export', lines);
  }

  @Get('rounds/:id/receipt')
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'audit'],
    summary: "Get a round's receipt",
    description:
      'A file that `baccarat verify` checks offline. It is ready within two seconds of the end of the round. ' +
      "For a shared round a brand's key must give `accountId`.",
    text: [NDJSON_TYPE],
    refusals: ['not-logged-yet'],
  })
  async readReceipt(
    @TheCaller() caller: Caller,
    @TheReader() reader: Reader,
    @Param() { id }: IdPath,
    @Query() { accountId, sinceSize }: ReceiptQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    const request = { roundId: id, accountId: await accountInReceipt(reader, id, accountId), sinceSize };
    return sendLines(
      reply,
      `receipt-${id}`,
      await exportReceipt(new LogReader(this.database.readerFor(caller)), request),
    );
  }

  private async proofOf(spans: Span[]): Promise<MerkleProof> {
    const [hashes = []] = await readHashes(this.reader, [spans]);
    return { hashes };
  }
}
