import { Controller, Get } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { PUBLIC, Route } from '../auth/route.js';
import { buildOf } from '../config/build-digest.js';
import { Database } from '../database/database.js';
import { FORMAT } from '../database/installation.js';

class Version {
  @ApiProperty({ example: '0.1.0' }) version!: string;
  @ApiProperty({ pattern: '^[0-9a-f]{64}$', description: "A SHA-256 over the program's files." })
  buildDigest!: string;
  @ApiProperty({ description: 'True until the operator runs `baccarat upgrade`.' }) upgradePending!: boolean;
}

@ApiTags('Monitoring')
@Controller('v1/version')
export class VersionController {
  /** Read at the start, before a deployment can replace the files. */
  private readonly build = buildOf();

  constructor(private readonly database: Database) {}

  @Get()
  @Route({ access: PUBLIC, summary: 'Which build this instance runs', answer: Version })
  async getVersion(): Promise<Version> {
    const { format } = await this.database.prisma.installation.findFirstOrThrow({ select: { format: true } });
    return { ...this.build, upgradePending: format < FORMAT };
  }
}
