import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { withVisibleRows } from '../auth/row-visibility.js';
import { BeaconService } from '../beacon/beacon.service.js';
import { ArchiveCut } from '../database/archive-cut.js';
import { readArchiveState } from '../database/archive-state.js';
import { Database } from '../database/database.js';
import type { Query } from '../database/query.js';
import type { Page } from '../http/paging.js';
import { checkBrandExists, checkFiltersExist } from './check-filters.js';
import { readReconciliation } from './read-reconciliation.js';
import { readRevenue } from './read-revenue.js';
import { readRtp } from './read-rtp.js';
import { readVoids } from './read-voids.js';
import type { ReconciliationReport } from './reconciliation.dto.js';
import { type ReportFilter, reportFilterOf } from './report-filter.js';
import type { ReportQuery, RevenueGroup } from './report-query.dto.js';
import { ReportQueue } from './report-queue.js';
import { reportStartOf } from './report-start.dto.js';
import type { RevenueLine } from './revenue.dto.js';
import type { RtpLine } from './rtp.dto.js';
import type { VoidLine, VoidsQuery } from './voids.dto.js';

// With the default work_mem, joining a month's bets spills to disk. JIT compilation costs more than it saves.
const PLANNER_SETTINGS = `SET LOCAL work_mem = '64MB'; SET LOCAL jit = off`;

type ReportRequest = Pick<FastifyRequest, 'reader' | 'readSignal'>;

@Injectable()
export class ReportsService {
  private readonly queue = new ReportQueue();

  constructor(
    private readonly database: Database,
    private readonly beacons: BeaconService,
  ) {}

  rtp(request: ReportRequest, filter: ReportFilter): Promise<RtpLine[]> {
    return this.inSnapshot(request, filter, (query) => readRtp(query, filter, request.reader.brandId));
  }

  revenue(request: ReportRequest, filter: ReportFilter, groups: Set<RevenueGroup>): Promise<RevenueLine[]> {
    return this.inSnapshot(request, filter, (query) =>
      readRevenue(query, filter, groups, request.reader.brandId),
    );
  }

  reconciliation(request: ReportRequest, asked: ReportQuery): Promise<ReconciliationReport> {
    return this.sinceCut(request, asked, async (query, filter, cut) => ({
      data: await readReconciliation(query, filter),
      ...reportStartOf(asked, cut),
    }));
  }

  voids(request: ReportRequest, asked: VoidsQuery): Promise<Page<VoidLine>> {
    return this.sinceCut(request, asked, (query, filter, cut) =>
      readVoids(query, filter, asked, cut, this.beacons),
    );
  }

  /** Runs a report that needs the rows. The archive's cut is read in the same snapshot, so none of them is missing. */
  private sinceCut<Result>(
    request: ReportRequest,
    asked: ReportQuery,
    read: (query: Query, filter: ReportFilter, cut: ArchiveCut) => Promise<Result>,
  ): Promise<Result> {
    return this.inSnapshot(request, reportFilterOf(asked), async (query) => {
      const cut = new ArchiveCut((await readArchiveState(query)).archivedBefore);
      return read(query, reportFilterOf(asked, cut), cut);
    });
  }

  /** Runs a report's statements on one snapshot, in which each table has only the rows that the caller may see. */
  private inSnapshot<Result>(
    { reader: { caller, brandId }, readSignal }: ReportRequest,
    filter: ReportFilter,
    read: (query: Query) => Promise<Result>,
  ): Promise<Result> {
    return this.queue.run(caller, readSignal, () =>
      this.database.report(readSignal, async (query) => {
        await query(PLANNER_SETTINGS);
        const visible: Query = (text, values) => query(withVisibleRows(caller, text, brandId), values);
        await checkBrandExists(query, caller, brandId);
        await checkFiltersExist(visible, filter);
        return read(visible);
      }),
    );
  }
}
