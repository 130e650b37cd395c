import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

const FOLDERS = ['src/data', 'src/model/formula', 'src/model/graphs', 'src/model/units'];

/**
 * Defines `RECOGNISER_VERSION` as a hash of the code that maps files. Stored files are mapped again
 * when it changes, so nobody has to remember to raise a number.
 */
export default function recogniser(): Plugin {
  const hash = createHash('sha256');
  for (const folder of FOLDERS.map((name) => resolve(import.meta.dirname, '../..', name))) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    for (const name of names.filter((each) => each.endsWith('.ts')).sort()) {
      hash.update(readFileSync(resolve(folder, name)));
    }
  }
  const define = { RECOGNISER_VERSION: JSON.stringify(hash.digest('hex').slice(0, 16)) };
  return { name: 'recogniser-version', config: () => ({ define }) };
}
