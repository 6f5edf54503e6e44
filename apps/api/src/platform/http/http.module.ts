import { Module } from '@nestjs/common';
import { APP_GUARD, APP_PIPE } from '@nestjs/core';
import { HealthController } from './health.controller.js';
import { InputGuard } from './input.guard.js';
import { InputPipe } from './input.js';
import { MetricsController } from './metrics.controller.js';

@Module({
  controllers: [HealthController, MetricsController],
  providers: [
    { provide: APP_GUARD, useClass: InputGuard },
    { provide: APP_PIPE, useClass: InputPipe },
  ],
})
export class HttpModule {}
