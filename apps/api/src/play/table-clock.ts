import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../store/database.js';
import { WAS_RESTORED } from '../store/installation.js';
import { THE_SERVICE } from '../platform/access/caller.js';
import { advanceTable } from './round-commands.js';
import { SeedVault } from '../store/seed-vault.js';
import { Logger } from '../platform/telemetry/logger.js';
import { Loop } from '../platform/telemetry/loop.js';
import { Metrics } from '../platform/telemetry/metrics.js';
import { Writer } from '../store/writer.js';

const POLL_MS = 50;
const PAUSE_AFTER_FAILURE_MS = 1000;

const DUE_TABLES = `
  SELECT id FROM game_table
  WHERE "dueAt" <= clock_timestamp() AND id <> ALL($1) AND NOT ${WAS_RESTORED}
  ORDER BY "dueAt" LIMIT 1000`;

/** Opens and deals timed rounds, and voids forgotten dealer rounds. Every instance does; the table's lock picks one. */
@Injectable()
export class TableClock implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;
  /** Each table goes its own way, so one that is slow or failing holds up no other. */
  private readonly inHand = new Map<string, Promise<void>>();
  private readonly resting = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly vault: SeedVault,
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {
    this.loop = new Loop('The table clock', POLL_MS, logger, () => this.startDueTables());
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.loop.stop();
    await Promise.all(this.inHand.values());
  }

  private async startDueTables(): Promise<void> {
    const due = await this.database.query<{ id: string }>(DUE_TABLES, [
      [...this.inHand.keys(), ...this.resting],
    ]);
    for (const { id } of due)
      this.inHand.set(
        id,
        this.advance(id).finally(() => this.inHand.delete(id)),
      );
  }

  private async advance(tableId: string): Promise<void> {
    try {
      const round = await this.writer.run(advanceTable(this.vault, tableId), THE_SERVICE);
      if (round?.status === 'settled' && round.closesAt) {
        this.metrics.dealLag.observe((Date.parse(round.finishedAt) - Date.parse(round.closesAt)) / 1000);
      }
    } catch (error) {
      this.logger.error('A table could not take its next step', error, { tableId });
      this.resting.add(tableId);
      setTimeout(() => this.resting.delete(tableId), PAUSE_AFTER_FAILURE_MS).unref();
    }
  }
}
