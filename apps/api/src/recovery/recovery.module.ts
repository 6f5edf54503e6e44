import { Global, Module } from '@nestjs/common';
import { FAILOVER_HANDLER } from '../audit/audit.module.js';
import { FailoverService } from './failover.service.js';

@Global()
@Module({
  providers: [{ provide: FAILOVER_HANDLER, useClass: FailoverService }],
  exports: [FAILOVER_HANDLER],
})
export class RecoveryModule {}
