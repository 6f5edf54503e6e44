import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccessGuard } from './access.guard.js';
import { BrandOrigins } from './brand-origins.js';
import { Credentials } from './credentials.js';
import { RateLimit } from './rate-limit.js';
import { ReadGuard } from './read.guard.js';

@Global()
@Module({
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_GUARD, useClass: ReadGuard },
    BrandOrigins,
    Credentials,
    RateLimit,
  ],
  exports: [BrandOrigins, Credentials],
})
export class AccessModule {}
