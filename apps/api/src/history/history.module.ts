import { Module } from '@nestjs/common';
import { BetsController } from './bets.controller.js';
import { RoundsController } from './rounds.controller.js';
import { SettlementsController } from './settlements.controller.js';
import { ShoesController } from './shoes.controller.js';

@Module({
  controllers: [RoundsController, BetsController, SettlementsController, ShoesController],
})
export class HistoryModule {}
