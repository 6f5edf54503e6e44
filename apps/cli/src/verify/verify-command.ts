import { Command } from 'commander';
import type { Summary, TrustAnchors } from '#audit-log';
import { readText } from '../terminal/read-text.js';
import { describeSummary } from './describe-summary.js';
import { verifyFile } from './verify-file.js';

const EXIT_CHECK_FAILED = 1;

interface Options {
  key: [string, ...string[]];
  beaconChain?: string[];
  since?: string;
  database?: true;
  archive?: string;
  json?: true;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const verifyCommand = new Command('verify')
  .description('check an export, a receipt, the archive or the database, and play every round in it again')
  .argument('[file]', 'an export or a receipt; - is standard input')
  .requiredOption(
    '--key <verifier-key>',
    'the verifier key that you trust; repeat it for older ones, newest first',
    collect,
  )
  .option('--beacon-chain <hash>', 'a beacon chain to trust beside quicknet; can be repeated', collect)
  .option('--database', 'check the database at DATABASE_URL, its rows included, in place of a file')
  .option(
    '--archive <url>',
    'check the archive in this folder or at s3://BUCKET/PREFIX, alone or with --database',
  )
  .option('--since <file>', 'a checkpoint that you kept, to prove that the log has only grown')
  .option('--json', 'print the summary as JSON')
  .addHelpText('after', '\nExits 0 when all holds, 1 when something does not, and 2 when it could not check.')
  .action(verify);

async function verify(file: string | undefined, options: Options): Promise<void> {
  if ((file === undefined) === (!options.database && options.archive === undefined))
    throw new Error('Give either a file or --database. --archive goes alone or with --database.');
  const since = options.since === undefined ? undefined : await readText(options.since);
  const [verifierKey, ...olderKeys] = options.key;
  const trust = { verifierKey, olderKeys, beaconChains: options.beaconChain, since };
  const summary = await (file === undefined ? verifyStored(options, trust) : verifyFile(file, trust));
  console.log(options.json ? JSON.stringify(summary, null, 2) : describeSummary(summary));
  if (!summary.ok) process.exitCode = EXIT_CHECK_FAILED;
}

/** The modules are loaded only when needed, so that checking a file loads no code for databases, Parquet or S3. */
async function verifyStored({ database, archive }: Options, trust: TrustAnchors): Promise<Summary> {
  if (database || archive === undefined)
    return (await import('./verify-database.js')).verifyDatabase(trust, archive);
  return (await import('../archive/verify/verify-archive.js')).verifyArchive(archive, trust);
}
