import { Controller, Get } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { PUBLIC, Route } from '../auth/route.js';
import { Database } from '../database/database.js';
import { Secrets } from '../secrets/secrets.js';
import { Readiness } from './readiness.js';

class Health {
  @ApiProperty({ enum: ['ok'] }) status!: 'ok';
}

@ApiTags('Monitoring')
@Controller('health')
export class HealthController {
  private readonly readiness: Readiness;

  constructor(database: Database, secrets: Secrets) {
    this.readiness = new Readiness(database, secrets);
  }

  @Get('live')
  @Route({ access: PUBLIC, summary: 'Whether the process runs', response: Health })
  getLiveness(): Health {
    return { status: 'ok' };
  }

  @Get('ready')
  @Route({
    access: PUBLIC,
    summary: 'Whether this instance can take bets',
    response: Health,
    refusals: ['unavailable'],
  })
  async getReadiness(): Promise<Health> {
    await this.readiness.check();
    return { status: 'ok' };
  }
}
