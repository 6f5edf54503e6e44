import type { Readable } from 'node:stream';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Route, STAFF } from '../auth/route.js';
import { CSV_TYPE, type CsvLayout, sendCsv } from '../http/csv.js';
import type { Page } from '../http/paging.js';
import { PassthroughReply } from '../http/send-list.js';
import { RECONCILIATION_CSV, ReconciliationReport } from './reconciliation.dto.js';
import { reportFilterOf } from './report-filter.js';
import { groupsOf, ReportQuery, RevenueQuery, TableReportQuery } from './report-query.dto.js';
import { ReportsService } from './reports.service.js';
import { REVENUE_CSV, RevenueReport } from './revenue.dto.js';
import { RTP_CSV, RtpReport } from './rtp.dto.js';
import { VoidLine, VOIDS_CSV, VoidsQuery } from './voids.dto.js';

/** Each page of the voids report scans the shoes again, so a CSV file is read in large pages. */
const CSV_PAGE_LINES = 20_000;

async function sendReport<Line extends object>(
  reply: FastifyReply,
  { format }: ReportQuery,
  layout: CsvLayout<Line>,
  data: Line[],
): Promise<{ data: Line[] } | Readable> {
  return format === 'csv'
    ? sendCsv(reply, layout, () => Promise.resolve({ data, nextCursor: null }))
    : { data };
}

@ApiTags('Reports')
@Controller('v1/reports')
export class ReportsController {
  constructor(private readonly reports: ReportsService) {}

  @Get('rtp')
  @Route({
    access: STAFF,
    scopes: ['read'],
    refusals: ['not-found', 'archived'],
    summary: 'Compare the actual return with the odds',
    description: 'By table, rule version, bet type and currency, for the bets settled in the period.',
    response: RtpReport,
    text: [CSV_TYPE],
  })
  async getRtpReport(
    @Query() query: TableReportQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<RtpReport | Readable> {
    return sendReport(reply, query, RTP_CSV, await this.reports.rtp(reply.request, reportFilterOf(query)));
  }

  @Get('revenue')
  @Route({
    access: STAFF,
    scopes: ['read'],
    refusals: ['not-found', 'archived'],
    summary: 'Sum the revenue by day, month, table or brand',
    description: 'A bet belongs to the gaming day of its `settledAt`, by `timeZone` and `dayStartsAt`.',
    response: RevenueReport,
    text: [CSV_TYPE],
  })
  async getRevenueReport(
    @Query() query: RevenueQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<RevenueReport | Readable> {
    return sendReport(
      reply,
      query,
      REVENUE_CSV,
      await this.reports.revenue(reply.request, reportFilterOf(query), groupsOf(query)),
    );
  }

  @Get('reconciliation')
  @Route({
    access: STAFF,
    scopes: ['read'],
    refusals: ['not-found', 'archived'],
    summary: 'Reconcile the balances with what moved',
    description: 'One line for each currency. Both differences should be 0.',
    response: ReconciliationReport,
    text: [CSV_TYPE],
  })
  async getReconciliationReport(
    @Query() query: ReportQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<ReconciliationReport | Readable> {
    const report = await this.reports.reconciliation(reply.request, query);
    if (query.format !== 'csv') return report;
    return sendCsv(reply, RECONCILIATION_CSV, () => Promise.resolve({ ...report, nextCursor: null }));
  }

  @Get('voids')
  @Route({
    access: STAFF,
    scopes: ['read'],
    refusals: ['not-found', 'archived'],
    summary: 'List void rounds, and shoes that were finished early',
    description: 'Oldest first. JSON comes in pages of up to 1000 lines, and CSV whole.',
    response: { pageOf: VoidLine, isHistory: true },
    text: [CSV_TYPE],
  })
  getVoidsReport(
    @Query() query: VoidsQuery,
    @PassthroughReply() reply: FastifyReply,
  ): Promise<Page<VoidLine> | Readable> {
    const read = (page: VoidsQuery): Promise<Page<VoidLine>> => this.reports.voids(reply.request, page);
    if (query.format !== 'csv') return read(query);
    return sendCsv(
      reply,
      VOIDS_CSV,
      (cursor = query.cursor) => read({ ...query, cursor, limit: CSV_PAGE_LINES }),
      query.from,
    );
  }
}
