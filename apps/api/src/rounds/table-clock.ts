import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { advanceTable, CLOCK_SLACK_SECONDS, type RoundBeacon } from '#casino';
import { BeaconFollower } from '../beacon/beacon-follower.js';
import { Logger } from '../observability/logger.js';
import { Loop } from '../background/loop.js';
import { Metrics } from '../observability/metrics.js';
import { Database } from '../database/database.js';
import { WAS_RESTORED } from '../database/installation.js';
import { rowsIn, THE_SERVICE } from '../writes/job.js';
import { Writer } from '../writes/writer.js';

const POLL_MS = 50;
const PAUSE_AFTER_FAILURE_MS = 1000;

/** More would only wait in the writer's queue until they timed out. */
const MAX_ADVANCING = 250;

// A beacon round is dealt when its beacon comes, and opens only once the database's clock has reached $3.
const GOES_BY_THE_CLOCK = `CASE
  WHEN "currentRoundId" IS NOT NULL THEN (SELECT beacon ->> 'round' IS NULL FROM round WHERE id = "currentRoundId")
  ELSE clock_timestamp() >= $3 OR (SELECT rules ->> 'beacon' IS NULL FROM rule_version
    WHERE "tableId" = game_table.id AND version = game_table."rulesVersion") END`;

const DUE = `
  SELECT id FROM game_table WHERE "dueAt" <= clock_timestamp() AND id <> ALL($1) AND NOT ${WAS_RESTORED}
    AND ${GOES_BY_THE_CLOCK}
  ORDER BY "dueAt" LIMIT $2`;

// No rule could have put these steps so far ahead, so the database's clock was set back.
const STRANDED = `
  SELECT game_table.id FROM game_table
  LEFT JOIN round ON round.id = "currentRoundId"
  JOIN rule_version ON rule_version."tableId" = game_table.id AND version = coalesce(round."rulesVersion", game_table."rulesVersion")
  WHERE mode = 'timed' AND game_table.id <> ALL($1) AND NOT ${WAS_RESTORED} AND ${GOES_BY_THE_CLOCK}
    AND "dueAt" > now() + make_interval(secs => ${CLOCK_SLACK_SECONDS} +
      (rules ->> CASE WHEN round.id IS NULL THEN 'pauseSeconds' ELSE 'bettingSeconds' END)::integer)
  LIMIT $2`;

const AWAITING_BEACONS = `
  SELECT * FROM (
    SELECT id, (SELECT beacon FROM round WHERE id = "currentRoundId") FROM game_table
    WHERE mode = 'timed' AND NOT ${WAS_RESTORED}
  ) timed WHERE beacon ->> 'round' IS NOT NULL`;

/** Opens and deals timed rounds, and voids forgotten dealer rounds. Every instance does; the table's lock picks one. */
@Injectable()
export class TableClock implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loops: Loop[];
  /** Each table goes its own way, so one that is slow or failing holds up no other. */
  private readonly advancing = new Map<string, Promise<void>>();
  private readonly resting = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly beacons: BeaconFollower,
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {
    this.loops = [
      new Loop('The table clock', POLL_MS, logger, () => this.advanceAll(DUE)),
      new Loop('Looking for stranded tables', 2000, logger, () => this.advanceAll(STRANDED)),
    ];
  }

  onApplicationBootstrap(): void {
    if (this.writer.beacons) {
      const dealing = new Loop('Dealing beacon rounds', 500, this.logger, () => this.dealBeaconRounds());
      this.beacons.onBeacon = () => dealing.wake();
      this.loops.push(dealing);
    }
    for (const loop of this.loops) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
    await Promise.all(this.advancing.values());
  }

  private async advanceAll(statement: string): Promise<void> {
    const room = Math.max(MAX_ADVANCING - this.advancing.size, 0);
    const current = this.beacons.current();
    const tables = await this.database.query<{ id: string }>(statement, [
      [...this.advancing.keys(), ...this.resting],
      room,
      current ? new Date(current.newestAtMs).toISOString() : null,
    ]);
    for (const { id } of tables) this.start(id);
  }

  /** Returns whether more rounds can be dealt. */
  private async dealBeaconRounds(): Promise<boolean> {
    const tables = await this.database.query<{ id: string; beacon: RoundBeacon }>(AWAITING_BEACONS);
    this.beacons.awaited = tables.map(({ beacon }) => beacon);
    for (const { id } of tables.filter(({ beacon }) => this.beacons.signatureOf(beacon))) {
      if (this.advancing.size >= MAX_ADVANCING) return Promise.race(this.advancing.values()).then(() => true);
      this.start(id);
    }
    return false;
  }

  private start(tableId: string): void {
    if (this.advancing.has(tableId) || this.resting.has(tableId)) return;
    const advanced = this.advance(tableId).finally(() => this.advancing.delete(tableId));
    this.advancing.set(tableId, advanced);
  }

  private async advance(tableId: string): Promise<void> {
    try {
      const lagMs = await this.writer.answer(advanceTable(tableId), THE_SERVICE, {
        request: [],
        answer(done) {
          const dealt = rowsIn(done, 'round').find(({ status }) => status === 'settled');
          return dealt?.closesAt && !dealt.beacon ? Date.parse(done.now) - Date.parse(dealt.closesAt) : null;
        },
      });
      if (lagMs !== null) this.metrics.dealLag.observe(lagMs / 1000);
    } catch (error) {
      this.logger.error('A table could not take its next step', error, { tableId });
      this.resting.add(tableId);
      setTimeout(() => this.resting.delete(tableId), PAUSE_AFTER_FAILURE_MS).unref();
    }
  }
}
