import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { MetricsController } from './metrics.controller.js';
import { VersionController } from './version.controller.js';

@Module({ controllers: [HealthController, VersionController, MetricsController] })
export class MonitoringModule {}
