import type { Options } from '../support/options.js';
import { Random } from '../support/random.js';
import { SingleServer } from '../cluster/single-server.js';
import type { Counter } from '../support/counter.js';
import { failoversOf } from './failovers.js';
import { type Fault, faultsOf, type Targets } from './faults.js';
import { revokeKey, rotateMasterKey } from './key-changes.js';

/** Shuffles all kinds of fault repeatedly, so that even a short run has every kind. Each key change happens once. */
function planFaults({ seed, faults }: Options, { cluster: { database } }: Targets): Fault[] {
  const random = new Random(seed, 'faults');
  const isSingle = database instanceof SingleServer;
  const kinds = isSingle ? faultsOf(database) : failoversOf(database);
  const decks = Array.from({ length: Math.ceil(faults / kinds.length) }, () => random.shuffled(kinds));
  const plan = decks.flat().slice(0, faults);
  // On a cluster the same instances and the same watcher must last through every failover.
  if (isSingle)
    plan.splice(faults / 2, 0, {
      name: 'master key rotated',
      lane: 'processes',
      stopsCommands: true,
      inject: rotateMasterKey,
    });
  return plan.toSpliced(faults / 4, 0, {
    name: 'key revoked',
    lane: isSingle ? 'keys' : 'processes',
    inject: revokeKey,
  });
}

/** Returns the number of faults, including the key changes. */
export const faultCount = ({ faults, cluster }: Options): number => faults + (cluster ? 1 : 2);

export const roundsBetweenFaults = (options: Options): number => options.rounds / (faultCount(options) + 1);

/** Faults are paced by rounds and not by time, so that a slow machine gets the same mix. */
export async function injectAll(
  options: Options,
  targets: Targets,
  untilRound: (count: number) => Promise<void>,
  injected: Counter,
): Promise<void> {
  const plan = planFaults(options, targets);
  const runLane = async (lane: Fault['lane']): Promise<void> => {
    for (const [place, fault] of plan.entries()) {
      if (fault.lane !== lane) continue;
      await untilRound((place + 1) * roundsBetweenFaults(options));
      const inject = (): Promise<void> => fault.inject(targets, new Random(options.seed, `fault ${place}`));
      await (fault.stopsCommands ? targets.workload.disturbances.during(inject) : inject()).catch(
        (error: unknown) => {
          throw new Error(`The fault "${fault.name}" did not run its course. ${String(error)}`, {
            cause: error,
          });
        },
      );
      injected.add(fault.name);
    }
  };
  await Promise.all([...new Set(plan.map(({ lane }) => lane))].map(runLane));
}
