import { Module } from '@nestjs/common';
import { LedgerOrderChecker } from './ledger-order-checker.js';
import { ReportsController } from './reports.controller.js';
import { ReportsService } from './reports.service.js';
import { StatementController } from './statement.controller.js';
import { StatementService } from './statement.service.js';
import { TotalsKeeper } from './totals/totals-keeper.js';

@Module({
  controllers: [ReportsController, StatementController],
  providers: [LedgerOrderChecker, ReportsService, StatementService, TotalsKeeper],
})
export class ReportsModule {}
