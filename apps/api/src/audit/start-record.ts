import { createHmac } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { canonicalJson } from '#audit-log';
import type { RecordFields } from '#casino';
import { Loops } from '../background/loops.js';
import { buildOf } from '../config/build-digest.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { FORMAT, WAS_RESTORED } from '../database/installation.js';
import { Journal } from '../database/journal.js';
import { Secrets } from '../secrets/secrets.js';

type Start = RecordFields['service-started'];

/** These differ between instances, or change nothing that an auditor cares for. Every other setting counts. */
const LOCAL_SETTINGS: (keyof Settings)[] = [
  'host',
  'port',
  'dataDir',
  'databaseUrl',
  'databaseReadUrl',
  'preparedStatements',
  'keepAliveSeconds',
  'maxConnections',
  'logLevel',
  'pages',
];

const MAY_LOG = `SELECT FROM installation WHERE format >= ${FORMAT} AND NOT ${WAS_RESTORED}`;

// One statement, because the sequencer moves the record from the one table to the other.
const LAST_START = `
  SELECT coalesce(
    (SELECT fact FROM journal WHERE seal IS NOT NULL AND fact LIKE '{"type":"service-started"%' ORDER BY id DESC LIMIT 1),
    (SELECT record FROM log_entry WHERE type = 'service-started' ORDER BY index DESC LIMIT 1)) AS text`;

/** Logs which build runs with which keys and settings, when that differs from the last start. It waits for the upgrade. */
@Injectable()
export class StartRecord implements OnModuleInit {
  private isLogged = false;

  constructor(
    private readonly settings: Settings,
    private readonly secrets: Secrets,
    private readonly database: Database,
    private readonly journal: Journal,
    loops: Loops,
  ) {
    loops.add({
      name: 'Logging the start',
      pauseMs: 1000,
      step: async () => {
        if (!this.isLogged) await this.log();
      },
    });
  }

  async onModuleInit(): Promise<void> {
    // The loop reports a failure, and tries again.
    await this.log().catch(() => undefined);
  }

  private describe(): Start {
    const { operatorKeys, auditorKeys, masterKeys } = this.secrets;
    const { version: serviceVersion, buildDigest } = buildOf();
    const counted = Object.entries(this.settings).filter(
      ([name]) => !LOCAL_SETTINGS.includes(name as keyof Settings),
    );
    return {
      serviceVersion,
      buildDigest,
      operatorKeyNames: operatorKeys.map(({ name }) => name),
      auditorKeyNames: auditorKeys.map(({ name }) => name),
      settingsDigest: createHmac('sha256', masterKeys[0].settingsKey)
        .update(canonicalJson(Object.fromEntries(counted)))
        .digest('hex'),
    };
  }

  private async log(): Promise<void> {
    if ((await this.database.query(MAY_LOG)).length === 0) return;
    const start = this.describe();
    await this.database.write(5000, async (query) => {
      await query('SELECT FROM installation FOR NO KEY UPDATE');
      const [last] = await query<{ text: string | null }>(LAST_START);
      // The digests cover the version and the keys' names too.
      const isSame = [start.buildDigest, start.settingsDigest].every((digest) =>
        last?.text?.includes(digest),
      );
      if (!isSame)
        await this.journal.add(query, (at) => [{ type: 'service-started', version: 1, at, ...start }]);
    });
    this.isLogged = true;
  }
}
