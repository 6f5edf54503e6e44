import { Module } from '@nestjs/common';
import { BetsModule } from '../bets/bets.module.js';
import { HttpModule } from '../http/http.module.js';
import { LinksController } from './links.controller.js';
import { LinksService } from './links.service.js';

@Module({ imports: [BetsModule, HttpModule], controllers: [LinksController], providers: [LinksService] })
export class LinksModule {}
