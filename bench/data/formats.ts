/**
 * Uploads a CSV, a NetCDF-3 file and a zip of g-files, each at two sizes, and asks for their first
 * graphs all at once, as a page does. Work that is linear in the size gives a ratio of 10 or less.
 */
import { rmSync } from 'node:fs';
import { register, succeed } from '../../tests/support/serverClient.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { summarise, type Result } from '../harness.ts';
import { csvFile, gFilesZip, netcdfFile } from './formatFiles.ts';
import { peakMegabytes, timed, timedUpload } from './meters.ts';

export interface FormatCase {
  name: string;
  /** Writes the file at a share of its full size. */
  write(share: number): string;
  graphs: string[];
}

export const FORMAT_CASES: FormatCase[] = [
  { name: 'CSV', write: (share) => csvFile(1e8 * share), graphs: ['IP', 'VLOOP', 'Q95', 'W'] },
  { name: 'NetCDF-3', write: (share) => netcdfFile(1e9 * share), graphs: ['MEP', 'IP'] },
  { name: 'g-files', write: (share) => gFilesZip(200 * share), graphs: ['MEP', 'IP', 'Q', 'PBP'] },
];

const TIMED_STEPS = ['upload', 'first graphs'];

/** Each file gets a new server, so that the peak of memory is its own. */
async function measure({ name, write, graphs }: FormatCase, size: string, share: number) {
  const path = write(share);
  const server = await startBuiltServer();
  const results: Result[] = [];
  const note = (step: string, values: number[], subject = 'separatrix', unit = 'ms'): void => {
    if (values.length > 0)
      results.push(summarise(`${name} ${step}, ${size}`, subject, unit, values));
  };
  try {
    const account = await register(server.url);
    const fileId = await timedUpload(account, path, note);
    const draw = (graph: string): Promise<unknown> =>
      succeed(
        account.get(`${account.workspace}/files/${fileId}/graphs/${graph}/arrays/?limit=8192`),
      );
    const drawAll = (): Promise<unknown> => Promise.all(graphs.map(draw));
    note('first graphs', await timed(1, drawAll));
    note('graphs again', await timed(5, drawAll));
    note('peak memory', peakMegabytes(server.pid), 'separatrix', 'MB');
  } finally {
    rmSync(path);
    await server.stop();
  }
  return results;
}

export async function measureFormats(cases = FORMAT_CASES): Promise<Result[]> {
  const results: Result[] = [];
  for (const format of cases) {
    results.push(...(await measure(format, 'a tenth', 0.1)), ...(await measure(format, 'full', 1)));
    for (const step of TIMED_STEPS) {
      const time = (size: string): number =>
        results.findLast(({ name }) => name === `${format.name} ${step}, ${size}`)!.median;
      const ratio = time('full') / time('a tenth');
      results.push(
        summarise(`${format.name} ${step}, full over a tenth`, 'separatrix', '×', [ratio]),
      );
    }
  }
  return results;
}
