import { Module } from '@nestjs/common';
import { CurrenciesController } from '../currencies/currencies.controller.js';
import { KeysController } from '../keys/keys.controller.js';
import { BrandsController } from './brands.controller.js';
import { CasinosService } from './casinos.service.js';

@Module({
  controllers: [KeysController, BrandsController, CurrenciesController],
  providers: [CasinosService],
})
export class CasinosModule {}
