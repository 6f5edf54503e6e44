import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { RECORD_TYPES } from '#audit-log';
import { archiveBefore, timeBetween } from '../archive/run-archive.js';
import { AUDITOR_KEY, CLI } from '../harness/instance.js';
import { describeOnPostgres } from '../support/casino.js';
import { recordsOf, useFiles } from './auditor.js';
import { usePlayedCasino } from './scenario.js';

const GUIDE = readFileSync('docs/auditing.md', 'utf8');
const DAY_MS = 86_400_000;

const blocksOf = (language) =>
  [...GUIDE.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);
const dayFromNow = (days) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);

describeOnPostgres('the auditing guides', () => {
  const { casino } = usePlayedCasino();
  const { folder } = useFiles();

  test('the format names every type and field that is logged', async () => {
    const format = readFileSync('docs/log-format.md', 'utf8');
    const objects = (await recordsOf(casino)).flatMap((record) => [
      record,
      ...(record.bets ?? []),
      ...(record.ledger ?? []),
    ]);
    const names = new Set([...RECORD_TYPES, ...objects.flatMap(Object.keys)]);
    expect([...names].filter((name) => !format.includes(`\`${name}\``))).toEqual([]);
  });

  test('the commands verify a period, a receipt, an archive and, with the read-only role, the database', async () => {
    // Roles belong to the whole server, which other tests share.
    const role = `auditor_${randomUUID().slice(0, 8)}`;
    await casino.sql(blocksOf('sql')[0].replaceAll('auditor', role));
    const databaseUrl = Object.assign(new URL(casino.databaseUrl), {
      username: role,
      password: 'choose-one',
    });

    const [settings, ...commands] = blocksOf('sh');
    const values = { URL: casino.url, AUDITOR_KEY, FROM: dayFromNow(-1), TO: dayFromNow(2) };
    expect(settings.match(/^\w+/gm)).toEqual(Object.keys(values));
    const archive = join(folder, 'archive');
    const env = {
      PATH: process.env.PATH,
      CLI,
      DATABASE_URL: databaseUrl.href,
      ARCHIVE: archive,
      AWS_EC2_METADATA_DISABLED: 'true',
      ...values,
    };
    async function verdictsOf(blocks) {
      const script = ['baccarat() { node "$CLI" "$@"; }', ...blocks].join('\n');
      const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], {
        cwd: folder,
        env,
      });
      return stdout.match(/(?<=^OK: the )\w+/gm);
    }
    const needsArchive = (block) => block.includes('--archive');
    try {
      expect(await verdictsOf(commands.filter((block) => !needsArchive(block)))).toEqual([
        'export',
        'receipt',
        'database',
      ]);
      await archiveBefore(casino, await timeBetween(casino), archive);
      expect(await verdictsOf(commands.filter(needsArchive))).toEqual(['database', 'database', 'archive']);
    } finally {
      await casino.sql(`DROP OWNED BY ${role}; DROP ROLE ${role}`);
    }
  });
});
