import { setTimeout as sleep } from 'node:timers/promises';
import { RELAY_MOODS, type StandInRelay } from '../../harness/relay.js';
import type { Tally } from '../tally.js';
import type { Floor } from '../workload/floor.js';

/** The only relay fails in each of its ways in turn, for as long as play lasts. */
export async function upsetRelay(floor: Floor, relay: StandInRelay, spells: Tally): Promise<void> {
  const { random } = floor.actor('relay');
  const moods = random.shuffled(RELAY_MOODS.filter((mood) => mood !== 'honest'));
  const pause = async (leastMs: number, mostMs: number): Promise<void> => {
    const until = Date.now() + random.between(leastMs, mostMs);
    while (floor.isOpen && Date.now() < until) await sleep(100);
  };
  for (let turn = 0; ; turn++) {
    await pause(4000, 9000);
    if (!floor.isOpen) return;
    relay.mood = moods[turn % moods.length] ?? 'down';
    spells.add(relay.mood);
    await pause(1000, 4000);
    relay.mood = 'honest';
  }
}
