import { Module } from '@nestjs/common';
import { APP_PIPE } from '@nestjs/core';
import { PageUrls } from './page-urls.js';
import { ProblemsController } from './problems.controller.js';
import { StrictValidationPipe } from './validation.pipe.js';

@Module({
  controllers: [ProblemsController],
  providers: [{ provide: APP_PIPE, useClass: StrictValidationPipe }, PageUrls],
  exports: [PageUrls],
})
export class HttpModule {}
