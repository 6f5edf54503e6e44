import { setTimeout as sleep } from 'node:timers/promises';
import { RELAY_MOODS, type StandInRelay } from '../../harness/relay.js';
import type { Counter } from '../support/counter.js';
import type { Workload } from '../workload/workload.js';

/** Makes the only relay fail in each of its ways in turn, for as long as play lasts. */
export async function injectRelayFaults(
  workload: Workload,
  relay: StandInRelay,
  failures: Counter,
): Promise<void> {
  const { random } = workload.actor('relay');
  const moods = random.shuffled(RELAY_MOODS.filter((mood) => mood !== 'honest'));
  const pause = async (leastMs: number, mostMs: number): Promise<void> => {
    const until = Date.now() + random.between(leastMs, mostMs);
    while (workload.isOpen && Date.now() < until) await sleep(100);
  };
  for (let turn = 0; ; turn++) {
    await pause(4000, 9000);
    if (!workload.isOpen) return;
    relay.mood = moods[turn % moods.length] ?? 'down';
    failures.add(relay.mood);
    await pause(1000, 4000);
    relay.mood = 'honest';
  }
}
