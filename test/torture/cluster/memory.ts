import { readFileSync } from 'node:fs';
import type { Instance } from '../../harness/instance.js';

function residentKilobytes({ child }: Instance): number {
  try {
    return Number(
      /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${String(child.pid)}/status`, 'utf8'))?.[1] ?? 0,
    );
  } catch {
    return 0;
  }
}

/** Returns the resident memory of the largest instance. It reads /proc, so it returns 0 on systems other than Linux. */
export const largestMegabytes = (instances: Iterable<Instance>): number =>
  Math.round(Math.max(0, ...[...instances].map(residentKilobytes)) / 1024);
