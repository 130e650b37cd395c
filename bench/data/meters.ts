import { copyFileSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import type { Account } from '../../tests/support/serverClient.ts';

export type Note = (name: string, values: number[], subject?: string, unit?: string) => void;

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

/** Times an upload beside a copy of the same file, and returns the uploaded file's id. */
export async function timedUpload(account: Account, path: string, note: Note): Promise<string> {
  note('file size', [statSync(path).size / 1e6], 'separatrix', 'MB');
  note('upload', await timed(1, () => copyFileSync(path, `${path}.copy`)), 'copy');
  rmSync(`${path}.copy`);
  let fileId = '';
  note('upload', await timed(1, async () => (fileId = (await account.upload(path)).id)));
  return fileId;
}
