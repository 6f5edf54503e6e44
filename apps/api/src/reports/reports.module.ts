import { Module } from '@nestjs/common';
import { LedgerOrderChecker } from './ledger-order-checker.js';
import { ReportsController } from './reports.controller.js';
import { ReportsService } from './reports.service.js';
import { StatementController } from './statement.controller.js';
import { StatementService } from './statement.service.js';

@Module({
  controllers: [ReportsController, StatementController],
  providers: [LedgerOrderChecker, ReportsService, StatementService],
})
export class ReportsModule {}
