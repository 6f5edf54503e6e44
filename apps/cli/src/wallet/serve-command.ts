import { once } from 'node:events';
import { Command } from 'commander';
import { generateWalletSecret } from '#api/wallet/wallet-signature';
import { fraction, MAX_TIMER_MS, readSecret, secretOption, wholeNumber } from './options.js';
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
}

export const serveCommand = new Command('serve')
  .description('run a reference wallet that keeps its balances in memory')
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--port <port>', 'the port to listen on; 0 takes any free one', wholeNumber(0, 65_535), 4100)
  .addOption(secretOption('the signing secret; generated if absent'))
  .option('--starting-balance <amount>', "a new account's minor units", wholeNumber(0, 1e15), 100_000)
  .option(
    '--delay-ms <milliseconds>',
    'the wait before each call is applied',
    wholeNumber(0, MAX_TIMER_MS),
    0,
  )
  .option('--fail-rate <fraction>', 'the share of calls answered 500 and not applied', fraction, 0)
  .option('--lose-rate <fraction>', 'the share of the other calls applied but never answered', fraction, 0)
  .action(serve);

async function serve(options: ServeOptions): Promise<void> {
  const { host, port, startingBalance, delayMs, failRate, loseRate } = options;
  const secret = options.secret ? readSecret(options.secret) : generateWalletSecret();
  const wallet = await startReferenceWallet({
    secret,
    host,
    port,
    startingBalance,
    misbehave: () => {
      const fail = Math.random() < failRate;
      return { delayBeforeMs: delayMs, fail, loseAnswer: !fail && Math.random() < loseRate };
    },
    onExchange: (exchange) => console.log(describeExchange(exchange)),
  });
  const stopped = once(stopSignal(), 'abort');

  // A secret that the caller chose may be a real one, so it stays out of logs.
  console.log(`The reference wallet is listening. Each account starts with ${startingBalance} minor units.
Balances are forgotten when it stops. Start the service with:

  export BACCARAT_WALLET_URL=${wallet.url}
  export BACCARAT_WALLET_SECRET=${options.secret ? '<the secret you gave>' : secret}
`);
  await stopped;
  await wallet.close();
}

function describeExchange({ call, answer, isLost }: Exchange): string {
  const words = call ? [call.type, call.accountId, call.currency] : ['turned away'];
  if (call && call.type !== 'balance') words.push(String(call.amount), call.transactionId);
  const result = `${answer.status} ${JSON.stringify(answer.body)}${isLost ? ' (answer lost)' : ''}`;
  return `${new Date().toISOString()} ${words.join(' ')} -> ${result}`.replace(/\p{Cc}/gu, ' ');
}
