import { Module } from '@nestjs/common';
import { Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import { Logger } from '../observability/logger.js';
import { Secrets } from '../secrets/secrets.js';
import { AuditController } from './audit.controller.js';
import { AuditService } from './audit.service.js';
import { ReceiptController } from './receipt.controller.js';
import { ReceiptService } from './receipt.service.js';
import { type FailoverHandler, Sequencer } from './sequencer.js';
import { StartRecorder } from './start-recorder.js';

/** The token for the sequencer's `FailoverHandler`. `RecoveryModule`, which depends on this folder, provides it. */
export const FAILOVER_HANDLER = Symbol('FailoverHandler');

function createSequencer(
  database: Database,
  secrets: Secrets,
  logger: Logger,
  failover: FailoverHandler,
  loops: Loops,
): Sequencer {
  const sequencer = new Sequencer(database, secrets, logger, failover);
  loops.add({
    name: 'The audit log',
    pauseMs: 150,
    step: () => sequencer.step(),
    stops: 'last',
    afterStop: () => sequencer.drain(),
  });
  return sequencer;
}

@Module({
  controllers: [AuditController, ReceiptController],
  providers: [
    AuditService,
    ReceiptService,
    {
      provide: Sequencer,
      inject: [Database, Secrets, Logger, FAILOVER_HANDLER, Loops],
      useFactory: createSequencer,
    },
    StartRecorder,
  ],
})
export class AuditModule {}
