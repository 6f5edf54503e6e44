import { Injectable } from '@nestjs/common';
import type { Rules } from '#baccarat';
import { advanceTable, isTooFarAhead, type RoundRow } from '#casino';
import { Loops } from '../background/loops.js';
import { BeaconService } from '../beacon/beacon.service.js';
import { Database } from '../database/database.js';
import { WAS_RESTORED } from '../database/installation.js';
import { Logger } from '../observability/logger.js';
import { Metrics } from '../observability/metrics.js';
import { changedRows } from '../writes/command-result.js';
import { Writer } from '../writes/writer.js';
import { RoundBeacon } from './round.dto.js';

const POLL_MS = 50;
const PAUSE_AFTER_FAILURE_MS = 1000;
/** A beacon table that is due cannot open a round while no relay answers, or while the database's clock trails the beacon. */
const PAUSE_WITHOUT_RELAY_MS = 5000;
const PAUSE_FOR_CLOCK_MS = 100;
/** A dealer round from before a start of the database server never times out, so its table stays due. */
const PAUSE_FOR_DEALER_MS = 2000;
/** More tables would only wait in the writer's queue until they timed out. */
const MAX_ADVANCING = 250;

// These statements only find candidates. `advanceTable` decides under the table's lock whether anything is due.
const BEACON_OF_OPEN_ROUND = `(SELECT beacon FROM round WHERE id = "currentRoundId")`;

const DUE = `
  SELECT id FROM game_table
  WHERE "dueAt" <= clock_timestamp() AND ${BEACON_OF_OPEN_ROUND} ->> 'round' IS NULL
    AND id <> ALL($1) AND NOT ${WAS_RESTORED}
  ORDER BY "dueAt" LIMIT $2`;

const AWAITING_BEACONS = `
  SELECT * FROM (SELECT id, ${BEACON_OF_OPEN_ROUND} FROM game_table WHERE mode = 'timed' AND NOT ${WAS_RESTORED}) timed
  WHERE beacon ->> 'round' IS NOT NULL`;

const DUE_LATER = `
  SELECT game_table.id, now(), "dueAt", rules, CASE WHEN round.id IS NOT NULL THEN json_build_object('beacon', beacon) END AS open
  FROM game_table
  LEFT JOIN round ON round.id = "currentRoundId"
  JOIN rule_version ON rule_version."tableId" = game_table.id AND version = coalesce(round."rulesVersion", game_table."rulesVersion")
  WHERE mode = 'timed' AND "dueAt" > now() AND NOT ${WAS_RESTORED}`;

interface DueLater {
  id: string;
  now: Date;
  dueAt: Date;
  rules: Rules;
  open: Pick<RoundRow, 'beacon'> | null;
}

/** Opens and deals timed rounds, and voids forgotten dealer rounds. Every instance tries, and the table's lock lets one succeed. */
@Injectable()
export class TableClock {
  /** Each table is advanced on its own, so one that is slow or failing holds up no other. */
  private readonly advancing = new Map<string, Promise<void>>();
  /** The tables that are not tried for now, each with the timer that ends its pause. */
  private readonly paused = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly beacons: BeaconService,
    private readonly logger: Logger,
    private readonly metrics: Metrics,
    loops: Loops,
  ) {
    const afterStop = (): Promise<unknown> => Promise.all(this.advancing.values());
    loops.add({ name: 'The table clock', pauseMs: POLL_MS, step: () => this.advanceDueTables(), afterStop });
    loops.add({
      name: 'Looking for a clock that was set back',
      pauseMs: 2000,
      step: () => this.advanceAfterClockStep(),
      afterStop,
    });
    if (!beacons.hasRelays) return;
    const dealing = loops.add({
      name: 'Dealing beacon rounds',
      pauseMs: 500,
      step: () => this.dealBeaconRounds(),
      afterStop,
    });
    beacons.onBeacon = () => {
      for (const timer of this.paused.values()) clearTimeout(timer);
      this.paused.clear();
      dealing.wake();
    };
  }

  private async advanceDueTables(): Promise<void> {
    const skipped = [...this.advancing.keys(), ...this.paused.keys()];
    const limit = Math.max(MAX_ADVANCING - this.advancing.size, 0);
    for (const { id } of await this.database.query<{ id: string }>(DUE, [skipped, limit])) this.start(id);
  }

  private async advanceAfterClockStep(): Promise<void> {
    for (const { id, now, dueAt, rules, open } of await this.database.query<DueLater>(DUE_LATER)) {
      if (this.advancing.size >= MAX_ADVANCING) return;
      if (isTooFarAhead(dueAt.toISOString(), now.toISOString(), rules, open)) this.start(id);
    }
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
    if (this.advancing.has(tableId) || this.paused.has(tableId)) return;
    const advanced = this.advance(tableId).finally(() => this.advancing.delete(tableId));
    this.advancing.set(tableId, advanced);
  }

  private async advance(tableId: string): Promise<void> {
    try {
      const result = await this.writer.execute(advanceTable(tableId), null, { toResponse: (whole) => whole });
      const dealt = changedRows(result, 'round').find(({ status }) => status === 'settled');
      if (dealt?.closesAt && !dealt.beacon)
        this.metrics.dealLag.observe((Date.parse(result.now) - Date.parse(dealt.closesAt)) / 1000);

      const { dueAt, mode } = result.state.get('game_table', tableId);
      if (result.facts.length > 0 || !dueAt || dueAt > result.now) return;
      if (mode === 'dealer') this.pause(tableId, PAUSE_FOR_DEALER_MS);
      else this.pause(tableId, this.beacons.current() ? PAUSE_FOR_CLOCK_MS : PAUSE_WITHOUT_RELAY_MS);
    } catch (error) {
      this.logger.error('A table could not take its next step', error, { tableId });
      this.pause(tableId, PAUSE_AFTER_FAILURE_MS);
    }
  }

  private pause(tableId: string, durationMs: number): void {
    this.paused.set(tableId, setTimeout(() => this.paused.delete(tableId), durationMs).unref());
  }
}
