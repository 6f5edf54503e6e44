import { setTimeout as sleep } from 'node:timers/promises';
import type { PatroniNode } from '../harness/patroni/patroni-node.js';
import type { Timeline } from './model/judge-failovers.js';

const POLL_MS = 50;

const TIMELINE = `SELECT CASE WHEN NOT pg_is_in_recovery() THEN left(pg_walfile_name(pg_current_wal_lsn()), 8) END AS hex`;
const WRITE = `SELECT pg_logical_emit_message(true, 'torture', '')`;

/**
 * Notes when each new primary takes writes, by asking the nodes, and when play resumes, by what bettors are told.
 * A failover that the run did not cause is noted like any other.
 */
export class Timelines {
  /** Those after the first, in order. */
  readonly all: Timeline[] = [];
  private newest = 1;

  /** Goes on for as long as the run does. */
  async watch(node: PatroniNode): Promise<never> {
    for (;;) {
      // A node that is down has nothing to tell.
      await this.probe(node).catch(() => undefined);
      await sleep(POLL_MS);
    }
  }

  /** An answer can be the replay of a round from before the failover, which shows nothing. */
  roundAnswered(openedAt: string): void {
    const latest = this.all.at(-1);
    if (latest && Date.parse(openedAt) > latest.writableAtMs) latest.resumedAtMs ??= Date.now();
  }

  private async probe(node: PatroniNode): Promise<void> {
    const [row] = await node.query<{ hex: string | null }>(TIMELINE);
    const number = Number.parseInt(row?.hex ?? '0', 16);
    if (number <= this.newest) return;
    // Taken before the write, so that a slow write cannot flatter the service.
    const writableAtMs = Date.now();
    await node.query(WRITE);
    this.newest = number;
    this.all.push({ number, node: node.name, writableAtMs });
  }
}
