import type { PartPlan } from '../manifest.js';

/** Where the cut is going. All that a run of `baccarat archive` with this cut would have left must come back. */
export interface RestoringScope {
  /** The new cut. It is the start of 1970 if all history comes back. */
  since: string;
  /** The part in which that time lies. Later parts come back whole. */
  part: PartPlan;
  /** The last record that was logged before that time, or 0. */
  firstIndex: number;
}
