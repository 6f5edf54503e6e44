import { once } from 'node:events';
import { Command, Option } from 'commander';
import { type NamedKey, namedKeys } from '#api/config/secret-settings';
import { generateWalletSecret } from '#api/wallet/wallet-signature';
import type { LobbyOptions } from './lobby.js';
import {
  currencyCode,
  fraction,
  MAX_TIMER_MS,
  readSecret,
  readUrl,
  secretOption,
  wholeNumber,
} from './options.js';
import { type Exchange, startReferenceWallet } from './reference-wallet.js';
import { stopSignal } from './stop-signal.js';

interface ServeOptions {
  host: string;
  port: number;
  secret?: string;
  startingBalance: number;
  delayMs: number;
  failRate: number;
  loseRate: number;
  refuseRate: number;
  walletToken?: string;
  lobby?: string;
  operatorKey?: string;
  externalId: string;
  currency: string;
  table?: string;
  lossLimit: number;
  realityCheckSeconds: number;
}

export const serveCommand = new Command('serve')
  .description('run a reference wallet that keeps its balances in memory')
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--port <port>', 'the port to listen on; 0 takes any free one', wholeNumber(0, 65_535), 4100)
  .addOption(secretOption('the signing secret, or two with a comma between them; generated if absent'))
  .option('--starting-balance <amount>', "a new account's minor units", wholeNumber(0, 1e15), 100_000)
  .option(
    '--delay-ms <milliseconds>',
    'the wait before each call is applied',
    wholeNumber(0, MAX_TIMER_MS),
    0,
  )
  .option('--fail-rate <fraction>', 'the share of calls answered 500 and not applied', fraction, 0)
  .option('--lose-rate <fraction>', 'the share of the other calls applied but never answered', fraction, 0)
  .option('--refuse-rate <fraction>', 'the share of debits refused with the code "refused"', fraction, 0)
  .option('--wallet-token <token>', 'a walletToken to accept; a debit with an unknown one is refused')
  .addOption(
    new Option('--lobby [url]', 'serve a lobby page for the service at this URL').preset(
      'http://127.0.0.1:3000',
    ),
  )
  .addOption(
    new Option('--operator-key <key>', 'the key with which the lobby starts sessions').env(
      'BACCARAT_OPERATOR_KEY',
    ),
  )
  .option('--external-id <id>', "the lobby's bettor", 'lobby-guest')
  .option('--currency <code>', "the lobby's currency", currencyCode, 'EUR')
  .option('--table <id>', "the lobby's table")
  .option(
    '--loss-limit <amount>',
    "the minor units that a lobby's session may lose",
    wholeNumber(1, 1e15),
    20_000,
  )
  .option(
    '--reality-check-seconds <seconds>',
    "the time between the lobby's reality checks",
    wholeNumber(1, 86_400),
    60,
  )
  .action(serve);

async function serve(options: ServeOptions): Promise<void> {
  const { host, port, startingBalance, delayMs, failRate, loseRate, refuseRate, walletToken } = options;
  const lobby = readLobby(options);
  const secret = options.secret ? readSecret(options.secret) : generateWalletSecret();
  const wallet = await startReferenceWallet({
    secret,
    host,
    port,
    startingBalance,
    walletToken,
    lobby,
    misbehave: () => {
      const fail = Math.random() < failRate;
      const refuse = Math.random() < refuseRate ? 'refused' : undefined;
      return { delayBeforeMs: delayMs, fail, refuse, loseAnswer: !fail && Math.random() < loseRate };
    },
    onExchange: (exchange) => console.log(describeExchange(exchange)),
  });
  const stopped = once(stopSignal(), 'abort');

  // A secret that the caller chose may be a real one, so it stays out of logs.
  console.log(`The reference wallet is listening. Each account starts with ${startingBalance} minor units.
Balances are forgotten when it stops. Start the service with:

  export BACCARAT_WALLET_URL=${wallet.url}
  export BACCARAT_WALLET_SECRET=${options.secret ? '<the secret you gave>' : secret}
${lobby ? `  export BACCARAT_FRAME_ANCESTORS=${wallet.url}\n\nThen open the lobby at ${wallet.url}/\n` : ''}`);
  await stopped;
  await wallet.close();
}

function readLobby({
  lobby,
  operatorKey,
  externalId,
  currency,
  table,
  lossLimit,
  realityCheckSeconds,
}: ServeOptions): LobbyOptions | undefined {
  if (lobby === undefined) return undefined;
  const serviceUrl = readUrl(lobby, 'service');
  try {
    // The key is parsed as the service parses it, so the variable may hold named keys.
    const [{ key }] = namedKeys('operator')(operatorKey ?? '') as [NamedKey];
    return {
      serviceUrl,
      key,
      terms: { externalId, currency, tableId: table, lossLimit, realityCheckSeconds },
    };
  } catch (error) {
    throw new Error(`For the lobby, --operator-key or BACCARAT_OPERATOR_KEY ${(error as Error).message}.`, {
      cause: error,
    });
  }
}

function describeExchange({ call, answer, isLost }: Exchange): string {
  const words = call ? [call.type, call.accountId, call.currency] : ['turned away'];
  if (call && call.type !== 'balance') words.push(String(call.amount), call.transactionId);
  const result = `${answer.status} ${JSON.stringify(answer.body)}${isLost ? ' (answer lost)' : ''}`;
  return `${new Date().toISOString()} ${words.join(' ')} -> ${result}`.replace(/\p{Cc}/gu, ' ');
}
