import { Module } from '@nestjs/common';
import { AuditController } from './audit.controller.js';
import { EntriesController } from './entries.controller.js';
import { Sequencer } from './sequencer.js';

@Module({ controllers: [AuditController, EntriesController], providers: [Sequencer] })
export class AuditModule {}
