import { Module } from '@nestjs/common';
import { ShoeSweeper } from './shoe-sweeper.js';
import { ShoesController } from './shoes.controller.js';
import { ShoesService } from './shoes.service.js';

@Module({ controllers: [ShoesController], providers: [ShoesService, ShoeSweeper], exports: [ShoeSweeper] })
export class ShoesModule {}
