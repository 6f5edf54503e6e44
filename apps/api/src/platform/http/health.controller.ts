import { Controller, Get } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { Database } from '../../store/database.js';
import { RESTORED_MESSAGE, wasRestored } from '../../store/installation.js';
import { Refusal } from '#casino';
import { PUBLIC, Route } from '../access/route.js';

class Health {
  @ApiProperty({ enum: ['ok'] }) status!: 'ok';
}

@ApiTags('Monitoring')
@Controller('health')
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('live')
  @Route({ access: PUBLIC, summary: 'Whether the process runs', answer: Health })
  getLiveness(): Health {
    return { status: 'ok' };
  }

  @Get('ready')
  @Route({
    access: PUBLIC,
    summary: 'Whether this instance can take bets',
    answer: Health,
    refusals: ['unavailable'],
  })
  async getReadiness(): Promise<Health> {
    if (await wasRestored(this.database.read)) throw new Refusal('unavailable', RESTORED_MESSAGE);
    return { status: 'ok' };
  }
}
