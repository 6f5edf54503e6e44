import { Global, Module } from '@nestjs/common';
import { BrandOrigins } from './brand-origins.js';
import { Credentials } from './credentials.js';
import { MeController } from './me.controller.js';
import { KeyUses } from './key-uses.js';
import { OpenReads } from './open-reads.js';
import { OperatorKeys } from './operator-keys.js';
import { RateLimit } from './rate-limit.js';

@Global()
@Module({
  controllers: [MeController],
  providers: [BrandOrigins, Credentials, KeyUses, OpenReads, OperatorKeys, RateLimit],
  exports: [BrandOrigins, Credentials, KeyUses, OpenReads, RateLimit],
})
export class AuthModule {}
