import { Module } from '@nestjs/common';
import { OddsWarmer } from './odds-warmer.js';
import { ShoeSweeper } from '../shoes/shoe-sweeper.js';
import { TablesController } from './tables.controller.js';
import { TablesService } from './tables.service.js';

@Module({ controllers: [TablesController], providers: [TablesService, ShoeSweeper, OddsWarmer] })
export class TablesModule {}
