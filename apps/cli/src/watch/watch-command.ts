import { Command } from 'commander';
import { namedKeys } from '#api/config/secret-settings';
import { parseBaseUrl } from '#io/http-url';
import { stopSignal } from '../wallet/stop-signal.js';

const FINDING_EXIT_CODE = 1;

interface Options {
  key: [string, ...string[]];
  state: string;
  beaconChain?: string[];
  archive?: string;
  once?: true;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function baseUrlOf(text: string): string {
  const url = parseBaseUrl(text);
  if (url) return url;
  throw new Error('The URL must start with http:// or https://, and have no password, query or fragment.');
}

function auditorKeyOf(setting = ''): string {
  try {
    return namedKeys('auditor')(setting)[0]?.key ?? '';
  } catch (cause) {
    throw new Error(`BACCARAT_AUDITOR_KEY ${(cause as Error).message}.`, { cause });
  }
}

export const watchCommand = new Command('watch')
  .description("follow a running service's log: keep its checkpoints, and play each new record again")
  .argument('<url>', 'the service, up to but without /v1')
  .requiredOption('--key <verifier-key>', 'the verifier key that you trust; repeat it, newest first', collect)
  .requiredOption('--state <folder>', 'where checkpoints, progress and evidence are kept')
  .option('--beacon-chain <hash>', 'a drand chain that you trust besides quicknet', collect)
  .option('--archive <url>', "the house's archive, to catch up from: a folder or s3://BUCKET/PREFIX")
  .option('--once', 'catch up, then exit')
  .addHelpText(
    'after',
    "\nThe auditor's key comes from BACCARAT_AUDITOR_KEY.\n" +
      'Exits 0 when all held, 1 when something did not, and 2 when it could not check for 5 minutes, or at all.',
  )
  .action(async (url: string, { key, state, beaconChain = [], archive, once }: Options) => {
    const service = { url: baseUrlOf(url), auditorKey: auditorKeyOf(process.env.BACCARAT_AUDITOR_KEY) };
    // This is imported late, because the lock library installs signal handlers as soon as it is imported.
    const { watch } = await import('./watch.js');
    const [verifierKey, ...olderKeys] = key;
    const trust = { verifierKey, olderKeys, beaconChains: beaconChain };
    const finding = await watch({
      ...service,
      trust,
      folder: state,
      archiveUrl: archive,
      once,
      stopped: stopSignal(),
    });
    if (finding) process.exitCode = FINDING_EXIT_CODE;
  });
