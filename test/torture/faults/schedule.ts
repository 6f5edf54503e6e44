import type { Options } from '../options.js';
import { Random } from '../random.js';
import type { Tally } from '../tally.js';
import { type Fault, FAULTS, type Targets } from './faults.js';
import { revokeKey, rotateMasterKey } from './key-changes.js';

/** Whole shuffled decks of the kinds, so that even a short run has each of them, and each change of key once. */
function planFaults({ seed, faults }: Options): Fault[] {
  const random = new Random(seed, 'faults');
  const decks = Array.from({ length: Math.ceil(faults / FAULTS.length) }, () => random.shuffled(FAULTS));
  return decks
    .flat()
    .slice(0, faults)
    .toSpliced(faults / 2, 0, { name: 'master key rotated', lane: 'processes', strike: rotateMasterKey })
    .toSpliced(faults / 4, 0, { name: 'key revoked', lane: 'keys', strike: revokeKey });
}

/** With the revocation and the rotation. */
export const faultCount = ({ faults }: Options): number => faults + 2;

export const roundsBetweenFaults = (options: Options): number => options.rounds / (faultCount(options) + 1);

/** Paced by rounds, not by the clock, so that a slow machine gets the same mix. */
export async function strikeAll(
  options: Options,
  targets: Targets,
  untilRound: (count: number) => Promise<void>,
  struck: Tally,
): Promise<void> {
  const plan = planFaults(options);
  const runLane = async (lane: Fault['lane']): Promise<void> => {
    for (const [place, fault] of plan.entries()) {
      if (fault.lane !== lane) continue;
      await untilRound((place + 1) * roundsBetweenFaults(options));
      await fault.strike(targets, new Random(options.seed, `fault ${place}`)).catch((error: unknown) => {
        throw new Error(`The fault "${fault.name}" did not run its course. ${String(error)}`);
      });
      struck.add(fault.name);
    }
  };
  await Promise.all([...new Set(plan.map(({ lane }) => lane))].map(runLane));
}
