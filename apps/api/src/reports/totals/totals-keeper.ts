import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Loops } from '../../background/loops.js';
import { Database } from '../../database/database.js';
import { countNextRecords, readCursor } from './count-records.js';

const PAUSE_MS = 1000;

/** With a backlog, the keeper rests after a batch for this many times the batch's time, so that it does not slow play. */
const REST_FACTOR = 2;

/** Keeps the reports' totals up with the audit log. Every instance runs one. The reports stay exact if it falls behind. */
@Injectable()
export class TotalsKeeper {
  constructor(
    private readonly database: Database,
    loops: Loops,
  ) {
    loops.add({ name: "Keeping the reports' totals", pauseMs: PAUSE_MS, step: () => this.step() });
  }

  /** Returns true when more records are waiting. */
  private async step(): Promise<boolean> {
    const before = await readCursor(this.database.query);
    if (before.nextIndex >= before.logSize) return false;
    const startedAtMs = performance.now();
    const after = await countNextRecords(this.database);
    if (!after || after.nextIndex >= after.logSize) return false;
    await sleep(Math.min((performance.now() - startedAtMs) * REST_FACTOR, PAUSE_MS));
    return true;
  }
}
