import { MAX_BETS_IN_ROUND } from '#casino';
import { percentile, show, timeMs } from './figures.js';
import type { Scenario } from './scenario.js';
import { playSolo, takeSeats } from './solo-load.js';
import type { Bettor, Stage } from './stage.js';

/** Opens a round at the dealer table, and has everyone bet on it. Returns the path that deals it. */
export async function fillRound(stage: Stage, bettors: Bettor[]): Promise<string> {
  const { id } = await stage.asOperator('/v1/tables/dealer/rounds');
  await stage.forEach([...bettors.entries()], (connection, [place, { token }]) =>
    connection.post(`/v1/rounds/${id}/bets`, token, {
      bets: [{ type: place % 2 ? 'player' : 'banker', amount: 100 }],
    }),
  );
  await stage.waitUntilNone('journal');
  return `/v1/rounds/${id}/deal`;
}

export const crowd: Scenario = async ({ openStage }) => {
  const stage = await openStage();
  const bettors = await stage.addBettors(10_000);
  await stage.addTable('dealer', 'dealer');
  const timesMs: number[] = [];
  for (let count = 0; count < 3; count++) {
    const deal = await fillRound(stage, bettors);
    timesMs.push(await timeMs(() => stage.asOperator(deal)));
  }
  show('Dealing 10,000 bets of as many accounts, median of three', percentile(timesMs, 0.5), 'ms');
  show('The slowest', Math.max(...timesMs), 'ms');
  show('Peak memory', stage.memoryMb(), 'MB');
};

/** A neighbour plays solo on the same instance, one round after another. */
export const largest: Scenario = async ({ openStage }) => {
  const stage = await openStage();
  const bettors = await stage.addBettors(MAX_BETS_IN_ROUND);
  const seats = await takeSeats(stage, 'solo', await stage.addBettors(1));
  await stage.addTable('dealer', 'dealer');

  for (const count of [MAX_BETS_IN_ROUND / 10, MAX_BETS_IN_ROUND / 10, MAX_BETS_IN_ROUND]) {
    const deal = await fillRound(stage, bettors.slice(0, count));
    const dealt = new AbortController();
    const neighbour = playSolo(stage, seats, { connections: 1, signal: dealt.signal });
    // The deal goes on after a 503, which its caller gets if it takes long.
    const dealAndWait = (): Promise<unknown> =>
      stage.asOperator(deal).catch((error: unknown) => {
        if (!String(error).includes('"status":503')) throw error;
        return stage.waitUntilNone("round WHERE status = 'open'");
      });
    const dealing = timeMs(dealAndWait).finally(() => dealt.abort());
    const [dealMs, { latenciesMs }] = await Promise.all([dealing, neighbour]);
    show(`Dealing ${count.toLocaleString('en')} bets of as many accounts`, dealMs, 'ms');
    show(
      `The slowest of a neighbour's ${latenciesMs.length} rounds meanwhile`,
      percentile(latenciesMs, 1),
      'ms',
    );
  }
  show('Peak memory', stage.memoryMb(), 'MB');
};
