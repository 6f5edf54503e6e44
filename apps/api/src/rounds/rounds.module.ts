import { Module } from '@nestjs/common';
import { BetsModule } from '../bets/bets.module.js';
import { RoundsController } from './rounds.controller.js';
import { RoundsService } from './rounds.service.js';
import { TableClock } from './table-clock.js';
import { TableStatesController } from './table-states.controller.js';
import { TableStatesService } from './table-states.service.js';

@Module({
  imports: [BetsModule],
  controllers: [RoundsController, TableStatesController],
  providers: [RoundsService, TableClock, TableStatesService],
})
export class RoundsModule {}
