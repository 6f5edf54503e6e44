import type { Readable } from 'node:stream';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Route, STAFF } from '../auth/route.js';
import { narrowSql } from '../auth/row-visibility.js';
import { BeaconFollower } from '../beacon/beacon-follower.js';
import { Database } from '../database/database.js';
import type { Query as RunQuery } from '../database/transaction.js';
import { CSV_TYPE, type CsvLayout, sendCsv } from '../http/csv.js';
import type { Page } from '../http/paging.js';
import { TheReply } from '../http/send-list.js';
import { readReconciliation } from './read-reconciliation.js';
import { readRevenue } from './read-revenue.js';
import { readRtp } from './read-rtp.js';
import { readVoids } from './read-voids.js';
import { RECONCILIATION_CSV, ReconciliationReport } from './reconciliation.dto.js';
import { REVENUE_CSV, RevenueReport } from './revenue.dto.js';
import { RTP_CSV, RtpReport } from './rtp.dto.js';
import { ReportQuery, RevenueQuery, type Scope, scopeOf, TableReportQuery } from './scope.js';
import { VoidLine, VOIDS_CSV, VoidsQuery } from './voids.dto.js';

// With the default memory, joining a month's bets spills to disk. Compiling a plan costs more than it saves.
const PLANNING = `SET LOCAL work_mem = '64MB'; SET LOCAL jit = off`;

/** Every page scans the shoes again, so a file is read in large ones. */
const CSV_PAGE_LINES = 20_000;

@ApiTags('Reports')
@Controller('v1/reports')
export class ReportsController {
  constructor(
    private readonly database: Database,
    private readonly beacons: BeaconFollower,
  ) {}

  @Get('rtp')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: 'Compare the actual return with the odds',
    description: 'By table, rule version, bet type and currency, for the bets settled in the period.',
    answer: RtpReport,
    text: [CSV_TYPE],
  })
  getRtpReport(
    @Query() query: TableReportQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<RtpReport | Readable> {
    return this.send(reply, query, RTP_CSV, readRtp);
  }

  @Get('revenue')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: 'Sum the revenue by day, table and currency',
    description: 'A bet belongs to the gaming day of its `settledAt`, by `timeZone` and `dayStartsAt`.',
    answer: RevenueReport,
    text: [CSV_TYPE],
  })
  getRevenueReport(
    @Query() query: RevenueQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<RevenueReport | Readable> {
    return this.send(reply, query, REVENUE_CSV, readRevenue);
  }

  @Get('reconciliation')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: 'Reconcile the balances with what moved',
    description: 'One line for each currency. Both differences should be 0.',
    answer: ReconciliationReport,
    text: [CSV_TYPE],
  })
  getReconciliationReport(
    @Query() query: ReportQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<ReconciliationReport | Readable> {
    return this.send(reply, query, RECONCILIATION_CSV, readReconciliation);
  }

  @Get('voids')
  @Route({
    access: STAFF,
    scopes: ['read'],
    summary: 'List void rounds, and shoes that were finished early',
    description: 'Oldest first. JSON comes in pages of up to 1000 lines, and CSV whole.',
    answer: { pageOf: VoidLine },
    text: [CSV_TYPE],
  })
  getVoidsReport(
    @Query() query: VoidsQuery,
    @TheReply() reply: FastifyReply,
  ): Promise<Page<VoidLine> | Readable> {
    const scope = scopeOf(query);
    const read = (page: VoidsQuery): Promise<Page<VoidLine>> =>
      this.inSnapshot(reply, (run) => readVoids(run, scope, page, this.beacons));
    if (query.format !== 'csv') return read(query);
    return sendCsv(reply, VOIDS_CSV, (cursor = query.cursor) =>
      read({ ...query, cursor, limit: CSV_PAGE_LINES }),
    );
  }

  private async send<Line extends object>(
    reply: FastifyReply,
    query: ReportQuery,
    layout: CsvLayout<Line>,
    read: (run: RunQuery, scope: Scope) => Promise<Line[]>,
  ): Promise<{ data: Line[] } | Readable> {
    const scope = scopeOf(query);
    const data = await this.inSnapshot(reply, (run) => read(run, scope));
    return query.format === 'csv'
      ? sendCsv(reply, layout, () => Promise.resolve({ data, nextCursor: null }))
      : { data };
  }

  private inSnapshot<Result>(
    { request }: FastifyReply,
    read: (run: RunQuery) => Promise<Result>,
  ): Promise<Result> {
    return this.database.report(async (run) => {
      await run(PLANNING);
      return read((text, values) =>
        run(narrowSql(request.reader.caller, text, request.reader.brandId), values),
      );
    });
  }
}
