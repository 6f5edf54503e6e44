import { Module } from '@nestjs/common';
import { AuditController } from './audit.controller.js';
import { Sequencer } from './sequencer.js';

@Module({ controllers: [AuditController], providers: [Sequencer] })
export class AuditModule {}
