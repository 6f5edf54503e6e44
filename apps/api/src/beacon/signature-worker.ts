// The only part of the service that loads the curve code.
import { parentPort } from 'node:worker_threads';
import type { Beacon, Chain } from '#beacon';
import { isSigned } from '#beacon/signatures';

parentPort?.on('message', ([chain, { round, signature }]: [Chain, Beacon]) =>
  parentPort?.postMessage(isSigned(chain, round, signature)),
);
