import { randomUUID } from 'node:crypto';
import { Command } from 'commander';
import { WalletClient } from '#api/wallet/wallet-client';
import { checkWallet, type WalletVerdict } from './check-wallet.js';
import { currencyCode, MAX_TIMER_MS, readSecret, readUrl, secretOption, wholeNumber } from './options.js';
import { stopSignal } from './stop-signal.js';

const EXIT_CODES: Record<WalletVerdict, number> = { passed: 0, faulty: 1, incomplete: 2 };

interface CommandOptions {
  account: string;
  currency: string;
  secret: string;
  table: string;
  stake: number;
  timeoutMs: number;
  brand?: string;
  externalId?: string;
  walletToken?: string;
}

export const checkCommand = new Command('check')
  .description("test a wallet against the protocol; it moves a test account's money, and puts it back")
  .argument('<url>', "the wallet's base URL, as in BACCARAT_WALLET_URL")
  .requiredOption('--account <id>', 'a test account that nothing else is using')
  .requiredOption('--currency <code>', "the account's currency, such as EUR", currencyCode)
  .addOption(secretOption('the signing secret, or two with a comma between them').makeOptionMandatory())
  .option('--brand <id>', 'the brandId to send')
  .option('--external-id <id>', 'the externalId to send')
  .option('--wallet-token <token>', 'a walletToken that the wallet accepts for the account')
  .option('--table <id>', 'the tableId to send', 'wallet-check')
  .option('--stake <amount>', 'the test stake in minor units', wholeNumber(1, 1e12), 10)
  .option('--timeout-ms <milliseconds>', 'the wait for each answer', wholeNumber(1, MAX_TIMER_MS), 5000)
  .addHelpText('after', '\nExits with 0 if all passed, 1 if it found a fault, and 2 if it could not check.')
  .action(check);

async function check(url: string, options: CommandOptions): Promise<void> {
  const { account: accountId, currency, table: tableId, stake, timeoutMs } = options;
  const { brand: brandId, externalId, walletToken } = options;
  const secret = readSecret(options.secret);

  // Only the origin and path are printed, because the rest of the URL may hold a password.
  const { origin, pathname } = readUrl(url, 'wallet');
  console.log(`This check moves money in the ${currency} account ${accountId} at ${origin}${pathname}`);
  console.log('It puts the balance back after each step. Nothing else may use the account meanwhile.\n');

  // A closed pipe, as with `head`, must not end the process before the balance is restored.
  process.stdout.on('error', () => undefined);
  const client = new WalletClient({ url, secret, timeoutMs });
  try {
    const session = walletToken ? { sessionId: randomUUID(), walletToken } : {};
    const account = { accountId, currency, tableId, brandId, externalId, ...session };
    const target = { client, secret, account };
    const verdict = await checkWallet(target, { stake, signal: stopSignal(), print: console.log });
    process.exitCode = EXIT_CODES[verdict];
  } finally {
    client.close();
  }
}
