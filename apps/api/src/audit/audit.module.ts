import { Module } from '@nestjs/common';
import { Failover } from '../recovery/failover.js';
import { AuditController } from './audit.controller.js';
import { EntriesController } from './entries.controller.js';
import { Sequencer } from './sequencer.js';
import { StartRecord } from './start-record.js';

@Module({ controllers: [AuditController, EntriesController], providers: [Failover, Sequencer, StartRecord] })
export class AuditModule {}
