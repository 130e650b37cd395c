import { rename, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';

/** Lends a path beside `output`. An earlier file of that name stays until `keep` replaces it. */
export async function withPartialFile(
  output: string,
  work: (partial: string, keep: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const partial = resolve(`${output}.${process.pid}.partial`);
  await writeFile(partial, '').catch((error: NodeJS.ErrnoException) => {
    throw new Error(`${output} cannot be written (${error.code}).`);
  });
  try {
    await work(partial, () => rename(partial, output));
  } finally {
    await rm(partial, { force: true });
  }
}
