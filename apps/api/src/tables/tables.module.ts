import { Module } from '@nestjs/common';
import { ShoesModule } from '../shoes/shoes.module.js';
import { TablesController } from './tables.controller.js';
import { TablesService } from './tables.service.js';

@Module({ imports: [ShoesModule], controllers: [TablesController], providers: [TablesService] })
export class TablesModule {}
