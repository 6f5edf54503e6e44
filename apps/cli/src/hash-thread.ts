import { Thread } from '#api/background/thread';
import type { hash } from './hash.worker.js';

/** Returns a thread that hashes the lines of an export while the caller replays them. */
export const hashThread = (): Thread<typeof hash> => new Thread('cli/src/hash.worker.js');
