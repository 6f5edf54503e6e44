import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ReadGuard } from '../platform/access/read.guard.js';
import { BetsController } from './bets.controller.js';
import { RoundsController } from './rounds.controller.js';
import { SettlementsController } from './settlements.controller.js';
import { ShoesController } from './shoes.controller.js';

@Module({
  controllers: [RoundsController, BetsController, SettlementsController, ShoesController],
  providers: [{ provide: APP_GUARD, useClass: ReadGuard }],
})
export class HistoryModule {}
