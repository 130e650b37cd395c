import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { ExportQuery } from '../model/api/exports.ts';
import { equilibriumAt, exportFault } from '../model/exportRules.ts';
import { createReaders, type Readers } from '../server/readers/pool.ts';
import { withPartialFile } from './partialFile.ts';

export interface ExportOptions extends ExportQuery {
  output: string;
}

/** Writes the export to `partial`, and says what it holds. */
async function write(
  readers: Readers,
  source: string,
  partial: string,
  { format, time, cocos }: ExportOptions,
): Promise<string> {
  const interruption = new AbortController();
  process.once('SIGINT', () => interruption.abort(new Error('Interrupted.')));
  const requester = { id: 'command line', signal: interruption.signal };
  if (format === 'imas') {
    const { times } = await readers.run(source, 'imas', { path: partial }, { requester });
    return `${times} ${times === 1 ? 'time' : 'times'} as IMAS netCDF`;
  }
  const { mappings } = await readers.inspect(source, requester);
  const request = { mappings, name: basename(source), time, cocos };
  const { bytes, summary } = await readers.run(source, 'geqdsk', request, { requester });
  await writeFile(partial, bytes);
  if (summary.derived.length > 0) console.error(`Worked out: ${summary.derived.join(', ')}.`);
  return `${equilibriumAt(summary)} in COCOS ${summary.cocos}`;
}

export async function exportFile(path: string, options: ExportOptions): Promise<void> {
  const fault = exportFault(options);
  if (fault) throw new Error(fault.message);
  const source = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`${path} cannot be read (${error.code}).`);
  });
  if (!source.isFile()) throw new Error(`${path} is not a file. Pack a folder as a zip first.`);
  const existing = await stat(options.output).catch(() => undefined);
  if (existing?.ino === source.ino && existing.dev === source.dev) {
    throw new Error(`${options.output} is the file that is being exported. Give another name.`);
  }
  await withPartialFile(options.output, async (partial, keep) => {
    const scratch = await mkdtemp(join(tmpdir(), 'separatrix-'));
    const readers = createReaders(() => scratch);
    // A reader thread does not keep the process alive.
    const alive = setInterval(() => {}, 1000);
    try {
      const content = await write(readers, resolve(path), partial, options);
      await keep();
      console.log(`Wrote ${content} to ${options.output}`);
    } finally {
      await readers.close();
      await rm(scratch, { recursive: true, force: true });
      clearInterval(alive);
    }
  });
}
