import { Injectable } from '@nestjs/common';
import { type Loop, Loops } from '../background/loops.js';
import { Database } from '../database/database.js';
import type { Caller } from './caller.js';

const STORE_EVERY_MS = 10_000;

// Times are sent as ages, so that they are in the database's clock. The order keeps instances from deadlocking.
const STORE = `
  INSERT INTO api_key_use AS stored ("keyName", "lastUsedAt", "tokenLastUsedAt")
  SELECT name, now() - make_interval(secs => key_age), now() - make_interval(secs => token_age)
  FROM unnest($1::text[], $2::float8[], $3::float8[]) used (name, key_age, token_age) ORDER BY name
  ON CONFLICT ("keyName") DO UPDATE SET
    "lastUsedAt" = greatest(stored."lastUsedAt", excluded."lastUsedAt"),
    "tokenLastUsedAt" = greatest(stored."tokenLastUsedAt", excluded."tokenLastUsedAt")`;

/** When this instance last saw a key, and a token that ends with it, by `performance.now()`. */
interface KeyUse {
  key?: number;
  token?: number;
  isStored: boolean;
}

/** Notes in memory when each key that was made through the API is used. A loop stores the times, so no request waits. */
@Injectable()
export class KeyUses {
  private readonly uses = new Map<string, KeyUse>();
  private readonly loop: Loop;

  constructor(
    private readonly database: Database,
    loops: Loops,
  ) {
    this.loop = loops.add({
      name: 'Storing when keys were used',
      pauseMs: STORE_EVERY_MS,
      step: () => this.store(),
      afterStop: () => this.store().catch(() => undefined),
    });
  }

  note(caller: Caller): void {
    if (caller.role === 'key') this.noteUse(caller.name, 'key');
    else if (caller.role === 'account') for (const name of caller.keyNames) this.noteUse(name, 'token');
  }

  /** The first use that this instance sees is stored at once, so that a key in use does not look unused. */
  private noteUse(name: string, what: 'key' | 'token'): void {
    let use = this.uses.get(name);
    if (!use) this.uses.set(name, (use = { isStored: false }));
    if (use[what] === undefined) this.loop.wake();
    use[what] = performance.now();
    use.isStored = false;
  }

  private async store(): Promise<void> {
    const changed = [...this.uses].filter(([, { isStored }]) => !isStored);
    if (changed.length === 0) return;
    const nowMs = performance.now();
    const agesOf = (what: 'key' | 'token'): (number | null)[] =>
      changed.map(([, { [what]: atMs }]) => (atMs === undefined ? null : (nowMs - atMs) / 1000));
    await this.database.query(STORE, [changed.map(([name]) => name), agesOf('key'), agesOf('token')]);
    for (const [, use] of changed) use.isStored = Math.max(use.key ?? 0, use.token ?? 0) < nowMs;
  }
}
