import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { PUBLIC, Route, STAFF } from '../auth/route.js';
import {
  AuditArchive,
  AuditKey,
  ConsistencyQuery,
  EntriesQuery,
  ExportQuery,
  InclusionQuery,
  LogEntries,
  MerkleProof,
} from './audit.dto.js';
import { AuditService } from './audit.service.js';
import { NDJSON_TYPE, sendLines } from './send-lines.js';

/** The log holds the records of all brands, which is why a brand's key can never have the scope `audit`. */
@ApiTags('Audit')
@Controller('v1/audit')
export class AuditController {
  constructor(private readonly audit: AuditService) {}

  @Get('key')
  @Route({ access: PUBLIC, summary: "Read the log's verifier key", response: AuditKey })
  readAuditKey(): Promise<AuditKey> {
    return this.audit.readKey();
  }

  @Get('checkpoint')
  @Route({
    access: PUBLIC,
    summary: 'Read the newest signed checkpoint',
    description:
      'A C2SP signed note. One that is kept outside the casino exposes a later rewrite of the log.',
    text: ['text/plain'],
  })
  readCheckpoint(): Promise<string> {
    return this.audit.readCheckpoint();
  }

  @Get('archive')
  @Route({
    access: PUBLIC,
    summary: 'Read how much of history is archived',
    description: 'A request for anything before `archivedBefore` is refused with `archived`.',
    response: AuditArchive,
  })
  readAuditArchive(): Promise<AuditArchive> {
    return this.audit.readArchive();
  }

  @Get('proofs/inclusion')
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'Prove that a record is in the log',
    response: MerkleProof,
  })
  proveInclusion(@Query() query: InclusionQuery): Promise<MerkleProof> {
    return this.audit.proveInclusion(query);
  }

  @Get('proofs/consistency')
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'Prove that the log only grew between two sizes',
    response: MerkleProof,
  })
  proveConsistency(@Query() query: ConsistencyQuery): Promise<MerkleProof> {
    return this.audit.proveConsistency(query);
  }

  @Get('export')
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'Export the log, or a period of it',
    description:
      'A file that `baccarat verify` checks offline. The period applies to `loggedAt`. ' +
      'Without `from` it starts at `archivedBefore`, if there is one.',
    text: [NDJSON_TYPE],
    refusals: ['archived'],
  })
  async exportLog(
    @Query() query: ExportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return sendLines(reply, 'audit-export', await this.audit.export(query));
  }

  @Get('entries')
  @Route({
    access: STAFF,
    scopes: ['audit'],
    summary: 'List records of the log, oldest first',
    description:
      'For the next page, `start` is one more than the last index. The period applies to `loggedAt`.',
    response: LogEntries,
    refusals: ['archived'],
  })
  listLogEntries(@Query() query: EntriesQuery): Promise<LogEntries> {
    return this.audit.listEntries(query);
  }
}
