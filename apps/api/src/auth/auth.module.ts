import { Global, Module } from '@nestjs/common';
import { BrandOrigins } from './brand-origins.js';
import { Credentials } from './credentials.js';
import { RateLimit } from './rate-limit.js';

@Global()
@Module({
  providers: [BrandOrigins, Credentials, RateLimit],
  exports: [BrandOrigins, Credentials, RateLimit],
})
export class AuthModule {}
