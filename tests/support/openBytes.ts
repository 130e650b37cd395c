/** Opens files in the test's own thread, with no server. */
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { attempt, DataError } from '../../src/data/errors.ts';
import { OpenFiles } from '../../src/data/openFiles.ts';
import { allSources } from '../../src/data/sources/listing.ts';
import type { OpenFile } from '../../src/data/sources/openFile.ts';
import { readAll } from '../../src/data/sources/sourceArray.ts';
import { tasks } from '../../src/data/tasks.ts';
import { scratchPath } from './hdf5.ts';

const files = new OpenFiles();

export function savedBytes(bytes: Uint8Array, name = 'shot'): string {
  const path = scratchPath(name);
  writeFileSync(path, bytes);
  return path;
}

export const openBytes = (bytes: Uint8Array): OpenFile => files.open(savedBytes(bytes));

export const valuesOf = (file: OpenFile, path: string): number[] => [...readAll(file.source(path))];

/** Expects each damaged copy to be refused with a `DataError`, or to list and read with no other error. */
export function expectDamageHandled(whole: Buffer, numRuns = 150): void {
  const position = fc.nat(whole.length - 1);
  const byte = fc.oneof(fc.constantFrom(0, 1, 127, 128, 255), fc.nat(255));
  const changes = fc.array(fc.tuple(position, byte), { minLength: 1, maxLength: 4 });
  const mutated = changes.map((list) => {
    const bytes = Buffer.from(whole);
    for (const [at, value] of list) bytes[at] = value;
    return bytes;
  });
  const truncated = position.map((length) => whole.subarray(0, length));
  let opened = 0;
  const isHandled = fc.property(fc.oneof(mutated, mutated, truncated), (bytes) => {
    const file = attempt(() => openBytes(bytes));
    if (file instanceof DataError) return;
    opened++;
    attempt(() => tasks.inspect(file, undefined));
    for (const path of allSources(file)) {
      if (!tasks.describe(file, path).problem)
        attempt(() => file.usable(path) && valuesOf(file, path));
    }
  });
  fc.assert(isHandled, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.ROUNDS ?? numRuns),
  });
  expect(opened).toBeGreaterThan(0);
}
