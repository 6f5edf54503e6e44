import { Global, Module } from '@nestjs/common';
import { TABLE_EVENT_ROWS } from '../writes/writes.module.js';
import { EventHub } from './event-hub.js';
import { EventsController } from './events.controller.js';
import { EventsService } from './events.service.js';
import { StreamShares } from './stream-shares.js';
import { tableEventRows } from './table-event-rows.js';

@Global()
@Module({
  controllers: [EventsController],
  providers: [StreamShares, EventsService, EventHub, { provide: TABLE_EVENT_ROWS, useValue: tableEventRows }],
  exports: [TABLE_EVENT_ROWS, StreamShares],
})
export class EventsModule {}
