import { setTimeout as sleep } from 'node:timers/promises';
import { generateWalletSecret } from '#api/wallet/wallet-signature';
import { startReferenceWallet } from '../apps/cli/src/wallet/reference-wallet.js';
import { AUDITOR_KEY } from '../test/harness/instance.js';
import { fillRound } from './crowd.js';
import { percentile, show } from './figures.js';
import { subscribe } from './live.js';
import type { Scenario } from './scenario.js';
import { playSolo, takeSeats } from './solo-load.js';

const TURN_MS = 5000;
const PERIODS = 12;
const READS = [
  'rounds',
  'bets?format=csv&tableId=timed',
  'settlements',
  'audit/entries',
  'audit/checkpoint',
  'shoes',
];

/** Every five seconds: a burst of solo play with both kinds of wallet, a dealer's round, new accounts, and reads. */
export const memory: Scenario = async ({ startServer, seconds }) => {
  const secret = generateWalletSecret();
  const reference = await startReferenceWallet({ secret, startingBalance: 1e9 });
  const server = await startServer({ BACCARAT_WALLET_URL: reference.url, BACCARAT_WALLET_SECRET: secret });
  const bettors = [...(await server.addBettors(1500)), ...(await server.addBettors(500, 'operator'))];
  const seats = await takeSeats(server, 'solo', bettors);
  await server.addTable('dealer', 'dealer');
  await server.addTable('timed', 'timed', { bettingSeconds: 2, pauseSeconds: 1 });
  await server.forEach(bettors.slice(0, 200), (_, bettor) =>
    subscribe(server, 'timed', bettor, () => undefined),
  );

  async function playTurn(): Promise<void> {
    await playSolo(server, seats, { rounds: 250 });
    await server.postAsOperator(
      await fillRound(server, [...bettors.slice(1480, 1520), ...(await server.addBettors(2))]),
    );
    for (const path of READS) {
      const response = await fetch(`${server.url}/v1/${path}`, {
        headers: { authorization: `Bearer ${AUDITOR_KEY}` },
      });
      if (!response.ok) throw new Error(await response.text());
      await response.arrayBuffer();
    }
  }

  for (let period = 1; period <= PERIODS; period++) {
    const sizesMb: number[] = [];
    for (const endsAt = Date.now() + (seconds * 1000) / PERIODS; Date.now() < endsAt;) {
      await Promise.all([playTurn(), sleep(TURN_MS)]);
      sizesMb.push(server.memoryMb('VmRSS'));
    }
    show(`Median memory in period ${period} of ${PERIODS}`, percentile(sizesMb, 0.5), 'MB');
  }
  show('Rounds played', await server.number('SELECT count(*) FROM round'));
  show('Peak memory', server.memoryMb(), 'MB');
  await reference.close();
};
