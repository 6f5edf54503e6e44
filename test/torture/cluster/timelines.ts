import { setTimeout as sleep } from 'node:timers/promises';
import type { PatroniNode } from '../../harness/patroni/patroni-node.js';
import type { Timeline } from '../model/check-failovers.js';

const POLL_MS = 50;

const TIMELINE = `SELECT CASE WHEN NOT pg_is_in_recovery() THEN left(pg_walfile_name(pg_current_wal_lsn()), 8) END AS hex`;
const WRITE = `SELECT pg_logical_emit_message(true, 'torture', '')`;

/**
 * Records when each new primary takes writes, by polling the nodes, and when play resumes, from the bettors'
 * responses. It also records failovers that the run did not cause.
 */
export class Timelines {
  /** Every timeline after the first, in order. */
  readonly all: Timeline[] = [];
  private newest = 1;

  /** Polls the node until the run ends. */
  async watch(node: PatroniNode): Promise<never> {
    for (;;) {
      // A node that is down is skipped.
      await this.probe(node).catch(() => undefined);
      await sleep(POLL_MS);
    }
  }

  /** A response may be the replay of a round from before the failover, which does not show that play has resumed. */
  roundAnswered(openedAt: string): void {
    const latest = this.all.at(-1);
    if (latest && Date.parse(openedAt) > latest.writableAtMs) latest.resumedAtMs ??= Date.now();
  }

  private async probe(node: PatroniNode): Promise<void> {
    const [row] = await node.query<{ hex: string | null }>(TIMELINE);
    const number = Number.parseInt(row?.hex ?? '0', 16);
    if (number <= this.newest) return;
    // The time is taken before the write, so that a slow write cannot make the service look faster.
    const writableAtMs = Date.now();
    await node.query(WRITE);
    this.newest = number;
    this.all.push({ number, node: node.name, writableAtMs });
  }
}
