import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Loops } from '../background/loops.js';
import type { NamedKey } from '../config/secret-settings.js';
import { Database } from '../database/database.js';
import { Secrets } from '../secrets/secrets.js';
import { UNKNOWN_OPERATOR_KEY } from './caller.js';

const PAUSE_MS = 400;

/**
 * A key ends once this many comparisons in a row have found the same mark on it. They are counted, not timed, because
 * no instance can clear a mark while the database is down.
 */
const MISSES_TO_END = 4;

interface OperatorKeyRow {
  id: string;
  name: string;
  fingerprints: string[];
  isMissed: boolean;
  hasEnded: boolean;
}

const ALL_KEYS = `
  SELECT id, name, fingerprints, "missedAt" IS NOT NULL AS "isMissed", "endedAt" IS NOT NULL AS "hasEnded"
  FROM operator_key ORDER BY id`;

const MARK = `
  UPDATE operator_key SET "missedAt" = coalesce("missedAt", now()) WHERE id = ANY($1) AND "endedAt" IS NULL
  RETURNING id || ' ' || "missedAt" AS mark`;

const END = `UPDATE operator_key SET "endedAt" = now() WHERE id || ' ' || "missedAt" = ANY($1) AND "endedAt" IS NULL`;

const KEEP = `
  UPDATE operator_key SET "missedAt" = NULL, fingerprints = ARRAY(SELECT DISTINCT unnest(fingerprints || $2::text[]))
  WHERE id = $1 AND "endedAt" IS NULL`;

/** A key that comes back after its end gets a new row, so one key may have several. */
const isSameKey = (a: OperatorKeyRow, b: OperatorKeyRow): boolean =>
  a.id === b.id || a.fingerprints.some((each) => b.fingerprints.includes(each));

/**
 * Keeps a row for each operator key of the settings, so that its sessions and tokens can end once it is replaced.
 *
 * Instances differ in their settings during a rolling change, so a key ends only when none of them has it. An instance
 * that started without a key keeps marking its row as missed, and any instance that has the key clears the mark. A mark
 * that stays ends the key. An instance marks only keys that had a row at its start, so an old one never ends a new key.
 */
@Injectable()
export class OperatorKeys implements OnModuleInit {
  private readonly ownIds = new Map<NamedKey, string>();
  private liveIds = new Set<string>();
  private hasAnyEnded = false;
  private idsAtStart: Set<string> | undefined;
  private missesByMark = new Map<string, number>();

  constructor(
    private readonly secrets: Secrets,
    private readonly database: Database,
    loops: Loops,
  ) {
    loops.add({ name: 'Comparing operator keys', pauseMs: PAUSE_MS, step: () => this.compare() });
  }

  /** After a plain restart, the tokens of a replaced key have ended before the first request is answered. */
  async onModuleInit(): Promise<void> {
    await this.compare();
    for (let count = 1; count < MISSES_TO_END && this.missesByMark.size > 0; count++) {
      await sleep(PAUSE_MS);
      await this.compare();
    }
  }

  /** Returns the id of the row of a key in this instance's settings. */
  idOf(key: NamedKey): string | undefined {
    return this.ownIds.get(key);
  }

  async isLive(id: string): Promise<boolean> {
    if (id === UNKNOWN_OPERATOR_KEY) return !this.hasAnyEnded;
    // An instance that has only just started may have added the row.
    return (
      this.liveIds.has(id) ||
      (await this.database.prisma.operatorKey.count({ where: { id, endedAt: null } })) > 0
    );
  }

  /** Writes nothing while all instances have the same keys. */
  private async compare(): Promise<void> {
    const { query } = this.database;
    // If this comparison fails, the next one counts from the start.
    const earlierMisses = this.missesByMark;
    this.missesByMark = new Map();

    const all = await query<OperatorKeyRow>(ALL_KEYS);
    const rows = all.filter(({ hasEnded }) => !hasEnded);
    this.hasAnyEnded = rows.length < all.length;
    this.liveIds = new Set(rows.map(({ id }) => id));

    const keptIds: string[] = [];
    for (const key of this.secrets.operatorKeys) {
      const ids = await this.keep(key, rows);
      this.ownIds.set(key, ids[0] as string);
      keptIds.push(...ids);
    }

    const idsAtStart = (this.idsAtStart ??= new Set(all.map(({ id }) => id)));
    const rowsAtStart = all.filter(({ id }) => idsAtStart.has(id));
    const missingIds = rows
      .filter((row) => !keptIds.includes(row.id) && rowsAtStart.some((each) => isSameKey(each, row)))
      .map(({ id }) => id);
    if (missingIds.length === 0) return;

    for (const { mark } of await query<{ mark: string }>(MARK, [missingIds]))
      this.missesByMark.set(mark, (earlierMisses.get(mark) ?? 0) + 1);
    const dueMarks = [...this.missesByMark].flatMap(([mark, misses]) =>
      misses >= MISSES_TO_END ? mark : [],
    );
    if (dueMarks.length === 0) return;
    await query(END, [dueMarks]);
    await this.compare();
  }

  /** Returns the ids of a key's rows, after adding one if it has none. Two instances that start at once may add one each. */
  private async keep({ name, key }: NamedKey, rows: OperatorKeyRow[]): Promise<string[]> {
    // A fingerprint needs the master key, so that a reader of the database cannot test guesses against it.
    const fingerprints = this.secrets.masterKeys.map(({ settingsKey }) =>
      createHmac('sha256', settingsKey).update(`operator key ${key}`).digest('base64'),
    );
    // A row without fingerprints stands for a key of an earlier release, of which only the name is known.
    const own = rows.filter((row) =>
      row.fingerprints.length === 0
        ? row.name === name
        : fingerprints.some((each) => row.fingerprints.includes(each)),
    );
    for (const row of own) {
      if (row.isMissed || fingerprints.some((each) => !row.fingerprints.includes(each))) {
        await this.database.query(KEEP, [row.id, fingerprints]);
        row.fingerprints.push(...fingerprints);
      }
    }
    const insert = 'INSERT INTO operator_key (name, fingerprints) VALUES ($1, $2) RETURNING id';
    const kept =
      own.length > 0 ? own : await this.database.query<{ id: string }>(insert, [name, fingerprints]);
    return kept.map(({ id }) => id);
  }
}
