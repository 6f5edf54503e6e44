// This worker is the only part of the service that loads the elliptic-curve code.
import type { Beacon, Chain } from '#beacon';
import { isSigned } from '#beacon/signatures';
import { serve } from '../background/thread.js';

export const check = ([chain, { round, signature }]: [Chain, Beacon]): boolean =>
  isSigned(chain, round, signature);

serve(check);
