import { percentile, show, timeMs } from './figures.js';
import { playSolo, takeSeats } from './solo-load.js';
import type { Scenario } from './scenario.js';
import { measureYardstick } from './yardstick.js';

export const solo: Scenario = async ({ startServer, serverUrl, seconds }) => {
  const server = await startServer();
  const seats = await takeSeats(server, 'solo', await server.addBettors(2000));
  await playSolo(server, seats, { seconds: 10 });
  await server.waitUntilNone('journal');

  const before = await measureYardstick(serverUrl, seconds / 2);
  const { perSecond, latenciesMs } = await playSolo(server, seats, { seconds });
  const logLagMs = await timeMs(() => server.waitUntilNone('journal'));
  const yardstick = (before + (await measureYardstick(serverUrl, seconds / 2))) / 2;
  const lone = await playSolo(server, seats, { rounds: 1000, connections: 1 });

  show('Rounds from 64 connections', perSecond, 'a second');
  show('The yardstick, before and after', yardstick, 'a second');
  show('Ratio', perSecond / yardstick);
  for (const share of [50, 90, 99])
    show(`Latency, ${share}th percentile`, percentile(latenciesMs, share / 100), 'ms');
  show('A lone request, median', percentile(lone.latenciesMs, 0.5), 'ms');
  show('The log had caught up after', logLagMs, 'ms');
  show('Peak memory', server.memoryMb(), 'MB');
};
