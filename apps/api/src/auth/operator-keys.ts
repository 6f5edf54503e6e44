import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Loops } from '../background/loops.js';
import type { NamedKey } from '../config/secret-settings.js';
import { Database } from '../database/database.js';
import { Secrets } from '../secrets/secrets.js';
import { UNKNOWN_OPERATOR_KEY } from './caller.js';

const PAUSE_MS = 400;

/** How long a running instance has to say that it still has a key. */
const GRACE_MS = 1200;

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

const MISS_OR_END = `
  UPDATE operator_key SET "missedAt" = coalesce("missedAt", now()),
    "endedAt" = CASE WHEN "missedAt" <= now() - interval '${GRACE_MS} milliseconds' THEN now() END
  WHERE id = ANY($1) AND "endedAt" IS NULL`;

const KEEP = `
  UPDATE operator_key SET "missedAt" = NULL, fingerprints = ARRAY(SELECT DISTINCT unnest(fingerprints || $2::text[]))
  WHERE id = $1 AND "endedAt" IS NULL`;

/**
 * Keeps a row for each operator key of the settings, so that its sessions and tokens can end once it is replaced.
 *
 * Instances differ in their settings during a rolling change, so a key ends only when none of them has it. An instance
 * that started without a key keeps marking its row as missed, and any instance that has the key clears the mark. A mark
 * that stays ends the key. An instance marks only rows that it found at its start, so an old one never ends a new key.
 */
@Injectable()
export class OperatorKeys implements OnModuleInit {
  private readonly ownIds = new Map<NamedKey, string>();
  private liveIds = new Set<string>();
  private hasAnyEnded = false;
  private missingIds: string[] | undefined;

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
    if (this.missingIds?.length === 0) return;
    await sleep(GRACE_MS + 10);
    await this.compare();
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
    if (this.missingIds?.length) await query(MISS_OR_END, [this.missingIds]);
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

    const isFirst = this.missingIds === undefined;
    this.missingIds = (this.missingIds ?? [...this.liveIds]).filter(
      (id) => this.liveIds.has(id) && !keptIds.includes(id),
    );
    if (isFirst && this.missingIds.length > 0) await query(MISS_OR_END, [this.missingIds]);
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
