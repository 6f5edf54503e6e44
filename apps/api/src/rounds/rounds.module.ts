import { Module } from '@nestjs/common';
import { BetsModule } from '../bets/bets.module.js';
import { RoundsController } from './rounds.controller.js';
import { RoundsService } from './rounds.service.js';
import { TableClock } from './table-clock.js';

@Module({
  imports: [BetsModule],
  controllers: [RoundsController],
  providers: [RoundsService, TableClock],
})
export class RoundsModule {}
