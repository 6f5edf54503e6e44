import { Module } from '@nestjs/common';
import { Writer } from '../writes/writer.js';
import { announce } from './announce.js';
import { EventHub } from './event-hub.js';
import { EventsController } from './events.controller.js';

@Module({ controllers: [EventsController], providers: [EventHub] })
export class LiveModule {
  constructor(writer: Writer) {
    writer.announce = announce;
  }
}
