import { Global, Module } from '@nestjs/common';
import { Housekeeper } from './housekeeper.js';
import { SeedVault } from './seed-vault.js';
import { Writer } from './writer.js';

@Global()
@Module({ providers: [Writer, SeedVault, Housekeeper], exports: [Writer, SeedVault] })
export class StoreModule {}
