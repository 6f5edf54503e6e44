import { Controller, Get } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { PUBLIC, Route } from '../auth/route.js';
import { buildOf } from '../config/build-digest.js';

class Version {
  @ApiProperty({ example: '0.3.0' }) version!: string;
  @ApiProperty({ pattern: '^[0-9a-f]{64}$', description: "A SHA-256 over the program's files." })
  buildDigest!: string;
}

@ApiTags('Monitoring')
@Controller('v1/version')
export class VersionController {
  /** Read at the start, before a deployment can replace the files. */
  private readonly build = buildOf();

  @Get()
  @Route({ access: PUBLIC, summary: 'Which build this instance runs', response: Version })
  getVersion(): Version {
    return this.build;
  }
}
