import { Module } from '@nestjs/common';
import { APP_GUARD, APP_PIPE } from '@nestjs/core';
import { HealthController } from '../monitoring/health.controller.js';
import { MetricsController } from '../monitoring/metrics.controller.js';
import { VersionController } from '../monitoring/version.controller.js';
import { BodyGuard } from './body.guard.js';
import { ProblemsController } from './problems.controller.js';
import { StrictValidationPipe } from './validation.pipe.js';

@Module({
  controllers: [HealthController, VersionController, MetricsController, ProblemsController],
  providers: [
    { provide: APP_GUARD, useClass: BodyGuard },
    { provide: APP_PIPE, useClass: StrictValidationPipe },
  ],
})
export class HttpModule {}
