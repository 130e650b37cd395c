/** The CPU time [ms] of every thread of this process during `work`. */
export function cpuTime(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export const repeated = <T>(count: number, sample: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => sample(index));
