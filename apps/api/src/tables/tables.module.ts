import { Module } from '@nestjs/common';
import { ShoeSweeper } from './shoe-sweeper.js';
import { TablesController } from './tables.controller.js';
import { TablesService } from './tables.service.js';

@Module({ controllers: [TablesController], providers: [TablesService, ShoeSweeper] })
export class TablesModule {}
