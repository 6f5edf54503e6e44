import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Refusal, retireShoe, type ShoePlace } from '#casino';
import { Settings } from '../config/settings.js';
import { Logger } from '../observability/logger.js';
import { Loop } from '../background/loop.js';
import { Database } from '../database/database.js';
import { Writer } from '../writes/writer.js';

const BATCH_SIZE = 200;
const DAMAGED_REST_MS = 3_600_000;
const PAUSE_MS = 10_000;

const FIND = `
  SELECT shoe.id, shoe."tableId", "accountId" FROM shoe
  JOIN game_table ON game_table.id = shoe."tableId"
  JOIN rule_version ON rule_version."tableId" = shoe."tableId" AND version = "rulesVersion"
  WHERE shoe.status = 'active' AND mode = 'solo' AND ($1::text IS NULL OR shoe."tableId" = $1) AND shoe.id <> ALL($3)
    AND (game_table.status = 'closed'
      OR "lastPlayedAt" <= now() - make_interval(secs => $2)
      OR NOT rules::jsonb @> jsonb_build_object('decks', decks, 'reshuffle', reshuffle, 'cutCard', "cutCard", 'burn', burn))
  LIMIT ${BATCH_SIZE}`;

/** Finishes the solo shoes that can no longer be played, or are not, so that their seeds are published. */
@Injectable()
export class ShoeSweeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;
  /** Until the upgrade these cannot be ended, and must not keep the others from their turn. */
  private readonly damaged = new Set<string>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly logger: Logger,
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

  /** Returns whether more may be left. */
  async sweep(tableId: string | null = null): Promise<boolean> {
    const { shoeIdleSeconds } = this.settings;
    const shoes = await this.database.query<ShoePlace>(FIND, [tableId, shoeIdleSeconds, [...this.damaged]]);
    const retire = async (shoe: ShoePlace): Promise<boolean> => {
      try {
        return (await this.writer.run(retireShoe(shoe, shoeIdleSeconds))).length > 0;
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== 'upgrade-pending') throw error;
        this.logger.warn(error.detail);
        this.damaged.add(shoe.id);
        setTimeout(() => this.damaged.delete(shoe.id), DAMAGED_REST_MS).unref();
        return true;
      }
    };
    const retired = await Promise.all(shoes.map(retire));
    return shoes.length === BATCH_SIZE && retired.includes(true);
  }
}
