import { readFileSync } from 'node:fs';

export function percentile(values: number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.ceil(sorted.length * share) - 1] ?? NaN;
}

/** `VmHWM` is the peak, and `VmRSS` the present size. Linux only. */
export function memoryMb(pid: number | undefined, field: 'VmHWM' | 'VmRSS' = 'VmHWM'): number {
  const status = readFileSync(`/proc/${String(pid)}/status`, 'utf8');
  return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)?.[1]) / 1024;
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function show(label: string, value: number, unit = ''): void {
  const maximumFractionDigits = value >= 100 ? 0 : value >= 10 ? 1 : 2;
  console.log(
    `  ${label.padEnd(58)}${value.toLocaleString('en', { maximumFractionDigits }).padStart(10)} ${unit}`,
  );
}

/** The CPU time that a process has used, in all its threads. Linux only. */
export function cpuSeconds(pid: number | undefined): number {
  const fields =
    readFileSync(`/proc/${String(pid)}/stat`, 'utf8')
      .split(') ')[1]
      ?.split(' ') ?? [];
  // These are `utime` and `stime`, in hundredths of a second.
  return (Number(fields[11]) + Number(fields[12])) / 100;
}
