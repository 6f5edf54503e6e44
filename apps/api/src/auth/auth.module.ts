import { Global, Module } from '@nestjs/common';
import { BrandOrigins } from './brand-origins.js';
import { Credentials } from './credentials.js';
import { OperatorKeys } from './operator-keys.js';
import { RateLimit } from './rate-limit.js';

@Global()
@Module({
  providers: [BrandOrigins, Credentials, OperatorKeys, RateLimit],
  exports: [BrandOrigins, Credentials, RateLimit],
})
export class AuthModule {}
