import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { THE_SERVICE } from '../http/caller.js';
import { SeedVault } from '../shoes/seed-vault.js';
import { Writer } from '../writes/writer.js';
import { retireShoe, type ShoePlace } from './shoe-commands.js';

const BATCH_SIZE = 200;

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
export class ShoeSweeper {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly vault: SeedVault,
  ) {}

  /** Answers whether more may be left. */
  async sweep(tableId: string | null = null): Promise<boolean> {
    const { shoeIdleSeconds } = this.settings;
    const shoes = await this.database.query<ShoePlace>(FIND, [tableId, shoeIdleSeconds]);
    const commands = shoes.map((shoe) => retireShoe(this.vault, shoe, shoeIdleSeconds));
    const retired = await Promise.all(commands.map((command) => this.writer.run(command, THE_SERVICE)));
    return shoes.length === BATCH_SIZE && retired.includes(true);
  }
}
