import { Module } from '@nestjs/common';
import { ReportsController } from './reports.controller.js';
import { StatementController } from './statement.controller.js';

@Module({ controllers: [ReportsController, StatementController] })
export class ReportsModule {}
