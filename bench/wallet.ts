import { generateWalletSecret } from '#api/wallet/wallet-signature';
import { startReferenceWallet } from '../apps/cli/src/wallet/reference-wallet.js';
import { show, timeMs } from './figures.js';
import { fillRound } from './crowd.js';
import type { Scenario } from './scenario.js';
import { playSolo, takeSeats } from './solo-load.js';

const PENDING = "wallet_transaction WHERE status = 'pending'";

export const wallet: Scenario = async ({ startServer, seconds }) => {
  const secret = generateWalletSecret();
  let failsCredits = false;
  const reference = await startReferenceWallet({
    secret,
    port: 0,
    startingBalance: 1e9,
    misbehave: ({ type }) => ({ delayBeforeMs: 50, fail: failsCredits && type === 'credit' }),
  });
  const server = await startServer({ BACCARAT_WALLET_URL: reference.url, BACCARAT_WALLET_SECRET: secret });
  const bettors = await server.addBettors(2000, 'operator');
  const seats = await takeSeats(server, 'solo', bettors);
  await playSolo(server, seats, { seconds: 8 });

  show(
    'Solo rounds from 64 connections, at 50 ms a call',
    (await playSolo(server, seats, { seconds })).perSecond,
    'a second',
  );
  show('The last credit was delivered after', await timeMs(() => server.waitUntilNone(PENDING)), 'ms');

  await server.addTable('dealer', 'dealer');
  const deal = await fillRound(server, bettors);
  const dealAndPay = (): Promise<void> =>
    server.postAsOperator(deal).then(() => server.waitUntilNone(PENDING));
  show('Dealing a round and delivering its 2,000 credits', await timeMs(dealAndPay), 'ms');

  failsCredits = true;
  for (let count = 0; count < 3; count++) {
    await playSolo(server, seats, { seconds: seconds / 2 });
    const owed = await server.number(`SELECT count(*) FROM ${PENDING}`);
    show(`Memory with ${owed.toLocaleString('en')} credits piled up`, server.memoryMb('VmRSS'), 'MB');
  }
  await reference.close();
};
