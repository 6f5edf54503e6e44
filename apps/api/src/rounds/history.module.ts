import { Module } from '@nestjs/common';
import { BetsController } from '../bets/bets.controller.js';
import { RoundsController } from './rounds.controller.js';
import { SettlementsController } from '../settlements/settlements.controller.js';
import { ShoesController } from '../shoes/shoes.controller.js';

@Module({
  controllers: [RoundsController, BetsController, SettlementsController, ShoesController],
})
export class HistoryModule {}
