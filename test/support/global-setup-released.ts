import { buildRelease, RELEASES } from '../released/releases.ts';
import setUpDatabase from './global-setup.js';

/** Builds the releases before the workers start, which would otherwise each build their own. */
export default async function setUp() {
  for (const release of RELEASES) buildRelease(release);
  await setUpDatabase();
}
