import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '../platform/config/settings.js';
import { Logger } from '../platform/telemetry/logger.js';
import { Loop } from '../platform/telemetry/loop.js';
import { Database } from '../store/database.js';
import { THE_SERVICE } from '../platform/access/caller.js';
import { SeedVault } from '../store/seed-vault.js';
import { Writer } from '../store/writer.js';
import { retireShoe, type ShoePlace } from './shoe-commands.js';

const BATCH_SIZE = 200;
const PAUSE_MS = 10_000;

const FIND = `
  SELECT shoe.id, shoe."tableId", "accountId" FROM shoe
  JOIN game_table ON game_table.id = shoe."tableId"
  JOIN rule_version ON rule_version."tableId" = shoe."tableId" AND version = "rulesVersion"
  WHERE shoe.status = 'active' AND mode = 'solo' AND ($1::text IS NULL OR shoe."tableId" = $1)
    AND (game_table.status = 'closed'
      OR "lastPlayedAt" <= now() - make_interval(secs => $2)
      OR NOT rules::jsonb @> jsonb_build_object('decks', decks, 'reshuffle', reshuffle, 'cutCard', "cutCard", 'burn', burn))
  LIMIT ${BATCH_SIZE}`;

/** Finishes the solo shoes that can no longer be played, or are not, so that their seeds are published. */
@Injectable()
export class ShoeSweeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly vault: SeedVault,
    logger: Logger,
  ) {
    const pauseMs = Math.min(PAUSE_MS, settings.shoeIdleSeconds * 500);
    this.loop = new Loop('Finishing idle shoes', pauseMs, logger, () => this.sweep());
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  /** Answers whether more may be left. */
  async sweep(tableId: string | null = null): Promise<boolean> {
    const { shoeIdleSeconds } = this.settings;
    const shoes = await this.database.query<ShoePlace>(FIND, [tableId, shoeIdleSeconds]);
    const commands = shoes.map((shoe) => retireShoe(this.vault, shoe, shoeIdleSeconds));
    const retired = await Promise.all(commands.map((command) => this.writer.run(command, THE_SERVICE)));
    return shoes.length === BATCH_SIZE && retired.includes(true);
  }
}
