import type { Readable } from 'node:stream';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Reader, CurrentReader } from '../auth/reader.js';
import { ALL_ROLES, Route } from '../auth/route.js';
import { IdPath } from '../http/paths.js';
import { ReceiptQuery } from './receipt.dto.js';
import { ReceiptService } from './receipt.service.js';
import { NDJSON_TYPE, sendLines } from './send-lines.js';

@ApiTags('Audit')
@Controller('v1')
export class ReceiptController {
  constructor(private readonly receipts: ReceiptService) {}

  @Get('rounds/:id/receipt')
  @Route({
    access: ALL_ROLES,
    scopes: ['read', 'audit'],
    summary: "Get a round's receipt",
    description:
      'A file that `baccarat verify` checks offline. It is ready within two seconds of the end of the round. ' +
      "For a shared round a brand's key must give `accountId`.",
    text: [NDJSON_TYPE],
    refusals: ['not-logged-yet', 'archived'],
  })
  async readReceipt(
    @CurrentReader() reader: Reader,
    @Param() { id }: IdPath,
    @Query() query: ReceiptQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return sendLines(reply, `receipt-${id}`, await this.receipts.export(reader, id, query));
  }
}
