import { setTimeout as sleep } from 'node:timers/promises';
import { Body, Controller, Param, Patch } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Sender, TheSender } from '../platform/access/caller.js';
import { TablePath } from '../platform/http/paths.js';
import { OPERATOR, Route } from '../platform/access/route.js';
import { SeedVault } from '../store/seed-vault.js';
import { Table, TableChange } from '../tables/table.dto.js';
import { Writer } from '../store/writer.js';
import { changeTable } from './change-table.js';
import { ShoeSweeper } from './shoe-sweeper.js';

const SWEEP_WAIT_MS = 2000;

@ApiTags('Tables')
@Controller('v1/tables')
export class TableChangeController {
  constructor(
    private readonly writer: Writer,
    private readonly vault: SeedVault,
    private readonly sweeper: ShoeSweeper,
  ) {}

  @Patch(':id')
  @Route({
    access: OPERATOR,
    summary: "Change a table's name, rules or status",
    description:
      'New rules make a new version, and an open round keeps its own. ' +
      'A change of `decks`, `reshuffle`, `cutCard` or `burn` finishes live shoes before their next round.',
    answer: Table,
    refusals: ['table-not-open', 'no-house-edge'],
  })
  async changeTable(
    @Param() { id }: TablePath,
    @Body() body: TableChange,
    @TheSender() sender: Sender,
  ): Promise<Table> {
    const table = await this.writer.run(changeTable(this.vault, id, body), sender);
    if (table.mode === 'solo') {
      // An outdated shoe deals nothing from now on. The scheduler finishes any that this leaves.
      await Promise.race([
        this.sweeper.sweep(id).catch(() => false),
        sleep(SWEEP_WAIT_MS, null, { ref: false }),
      ]);
    }
    return table;
  }
}
