import type { Options } from '../options.js';
import { Random } from '../random.js';
import { SingleServer } from '../single-server.js';
import type { Tally } from '../tally.js';
import { failoversOf } from './failovers.js';
import { type Fault, faultsOf, type Targets } from './faults.js';
import { revokeKey, rotateMasterKey } from './key-changes.js';

/** Whole shuffled decks of the kinds, so that even a short run has each of them, and each change of key once. */
function planFaults({ seed, faults }: Options, { cluster: { database } }: Targets): Fault[] {
  const random = new Random(seed, 'faults');
  const isSingle = database instanceof SingleServer;
  const kinds = isSingle ? faultsOf(database) : failoversOf(database);
  const decks = Array.from({ length: Math.ceil(faults / kinds.length) }, () => random.shuffled(kinds));
  const plan = decks.flat().slice(0, faults);
  // On a cluster the same instances and the same watcher must last through every failover.
  if (isSingle)
    plan.splice(faults / 2, 0, { name: 'master key rotated', lane: 'processes', strike: rotateMasterKey });
  return plan.toSpliced(faults / 4, 0, {
    name: 'key revoked',
    lane: isSingle ? 'keys' : 'processes',
    strike: revokeKey,
  });
}

/** With the changes of key. */
export const faultCount = ({ faults, cluster }: Options): number => faults + (cluster ? 1 : 2);

export const roundsBetweenFaults = (options: Options): number => options.rounds / (faultCount(options) + 1);

/** Paced by rounds, not by the clock, so that a slow machine gets the same mix. */
export async function strikeAll(
  options: Options,
  targets: Targets,
  untilRound: (count: number) => Promise<void>,
  struck: Tally,
): Promise<void> {
  const plan = planFaults(options, targets);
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
