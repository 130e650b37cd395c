import { existsSync, readFileSync } from 'node:fs';

export async function timed(repeats: number, work: (round: number) => unknown): Promise<number[]> {
  const times = [];
  for (let round = 0; round < repeats; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
  }
  return times;
}

/** Only Linux records the peak memory of a process. */
export function peakMegabytes(pid: number): number[] {
  const status = `/proc/${pid}/status`;
  if (!existsSync(status)) return [];
  return [(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))![1]) * 1024) / 1e6];
}
