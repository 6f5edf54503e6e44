import { Injectable } from '@nestjs/common';
import type { Rules, ShoeSettings } from '#baccarat';
import {
  outdatedCause,
  finishIdleOrOutdatedShoe,
  finishOutdatedShoe,
  type ShoeRef,
  type TableRow,
} from '#casino';
import { Loops } from '../background/loops.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { WAS_RESTORED } from '../database/installation.js';
import { SERVER_RUN } from '../database/server-run.js';
import { Writer } from '../writes/writer.js';

const BATCH_SIZE = 200;
const PAUSE_MS = 10_000;

// The settings that each solo table's live shoes were started with. There are seldom two sets for one table.
const SETTINGS_IN_USE = `
  SELECT in_use.*, status AS "tableStatus", rules FROM (
    SELECT DISTINCT "tableId", decks, reshuffle, "cutCard", burn FROM shoe
    WHERE status = 'active' AND "accountId" IS NOT NULL AND ($1::text IS NULL OR "tableId" = $1)
  ) in_use
  JOIN game_table ON game_table.id = in_use."tableId"
  JOIN rule_version ON rule_version."tableId" = game_table.id AND version = "rulesVersion"`;

type SettingsInUse = ShoeSettings & { tableId: string; tableStatus: TableRow['status']; rules: Rules };

const IDLE_OR_OUTDATED = `
  SELECT id, "tableId", "accountId" FROM shoe
  WHERE status = 'active' AND "accountId" IS NOT NULL AND ($1::text IS NULL OR "tableId" = $1)
    AND ("lastPlayedAt" <= now() - make_interval(secs => $2) OR ("tableId", decks, reshuffle, "cutCard", burn) IN (
      SELECT "tableId", decks, reshuffle, "cutCard", burn FROM json_populate_recordset(null::shoe, $3)))
  LIMIT ${BATCH_SIZE}`;

// A shoe with an open round ends with that round. While play is stopped, the recovery finishes the shoes.
const FROM_EARLIER_RUNS = `
  SELECT id, "tableId", "accountId" FROM shoe
  WHERE status = 'active' AND "serverRun" IS DISTINCT FROM ${SERVER_RUN} AND NOT ${WAS_RESTORED}
    AND (SELECT "currentRoundId" FROM game_table WHERE id = "tableId") IS NULL
  LIMIT ${BATCH_SIZE}`;

/** Finishes the shoes that are idle or can no longer be played, so that their seeds are published. */
@Injectable()
export class ShoeSweeper {
  /** Finding these reads every live shoe, so they are kept while their shoes are being finished. */
  private outdated: SettingsInUse[] | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly writer: Writer,
    loops: Loops,
  ) {
    const pauseMs = Math.min(PAUSE_MS, settings.shoeIdleSeconds * 500);
    loops.add({ name: 'Finishing idle shoes', pauseMs, step: () => this.sweepAll() });
    loops.add({ name: 'Finishing shoes after a restart', pauseMs, step: () => this.sweepEarlierRuns() });
  }

  /** Finishes the first batch of one table's shoes now. The loop finishes the rest. */
  async sweep(tableId: string): Promise<boolean> {
    return this.finishBatch(tableId, await this.findOutdated(tableId));
  }

  private async sweepAll(): Promise<boolean> {
    const outdated = this.outdated ?? (await this.findOutdated(null));
    this.outdated = undefined;
    const hasMore = await this.finishBatch(null, outdated);
    if (hasMore) this.outdated = outdated;
    return hasMore;
  }

  /** These shoes refuse bets already, so nothing waits for this. Returns whether more shoes may be left. */
  private async sweepEarlierRuns(): Promise<boolean> {
    const shoes = await this.database.query<ShoeRef>(FROM_EARLIER_RUNS);
    const facts = await Promise.all(
      shoes.map((shoe) => this.writer.executeAsService(finishOutdatedShoe(shoe))),
    );
    return shoes.length === BATCH_SIZE && facts.flat().length > 0;
  }

  private async findOutdated(tableId: string | null): Promise<SettingsInUse[]> {
    const inUse = await this.database.query<SettingsInUse>(SETTINGS_IN_USE, [tableId]);
    return inUse.filter((each) => outdatedCause(each, each.tableStatus, each.rules));
  }

  /** Returns whether more shoes may be left. */
  private async finishBatch(tableId: string | null, outdated: SettingsInUse[]): Promise<boolean> {
    const { shoeIdleSeconds } = this.settings;
    const shoes = await this.database.query<ShoeRef>(IDLE_OR_OUTDATED, [
      tableId,
      shoeIdleSeconds,
      JSON.stringify(outdated),
    ]);
    const facts = await Promise.all(
      shoes.map((shoe) => this.writer.executeAsService(finishIdleOrOutdatedShoe(shoe, shoeIdleSeconds))),
    );
    return shoes.length === BATCH_SIZE && facts.flat().length > 0;
  }
}
