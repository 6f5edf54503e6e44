import { createHmac } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { canonicalJson } from '#audit-log';
import type { RecordFields } from '#casino';
import { Loops } from '../background/loops.js';
import { buildOf } from '../config/build-digest.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { wasRestored } from '../database/installation.js';
import { Journal } from '../database/journal.js';
import { Secrets } from '../secrets/secrets.js';

type StartRecord = RecordFields['service-started'];

/**
 * The settings digest leaves these out, since they differ between instances or do not matter to an auditor.
 */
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

// This is one statement, because the sequencer could move the record between two.
const LAST_START = `
  SELECT coalesce(
    (SELECT fact FROM journal WHERE seal IS NOT NULL AND fact LIKE '{"type":"service-started"%' ORDER BY id DESC LIMIT 1),
    (SELECT record FROM log_entry WHERE type = 'service-started' ORDER BY index DESC LIMIT 1)) AS text`;

/**
 * Logs which build runs with which keys and settings, if that differs from the last start. After a restore
 * it waits until play resumes.
 */
@Injectable()
export class StartRecorder implements OnModuleInit {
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

  private describe(): StartRecord {
    const { operatorKeys, auditorKeys, masterKeys } = this.secrets;
    const { version: serviceVersion, buildDigest } = buildOf();
    const auditedSettings = Object.entries(this.settings).filter(
      ([name]) => !LOCAL_SETTINGS.includes(name as keyof Settings),
    );
    return {
      serviceVersion,
      buildDigest,
      operatorKeyNames: operatorKeys.map(({ name }) => name),
      auditorKeyNames: auditorKeys.map(({ name }) => name),
      settingsDigest: createHmac('sha256', masterKeys[0].settingsKey)
        .update(canonicalJson(Object.fromEntries(auditedSettings)))
        .digest('hex'),
    };
  }

  private async log(): Promise<void> {
    if (await wasRestored(this.database.query)) return;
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
