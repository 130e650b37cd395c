import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

const FOLDERS = {
  /** Stored files are mapped again when this changes. */
  RECOGNISER_VERSION: ['src/data', 'src/model/formula', 'src/model/graphs', 'src/model/units'],
  /** A stored run that is computed again may differ from its file when this has changed. */
  SIMULATOR_VERSION: ['src/physics', 'src/simulator'],
};

function hashOf(folders: string[]): string {
  const hash = createHash('sha256');
  for (const folder of folders.map((name) => resolve(import.meta.dirname, '../..', name))) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    for (const name of names.filter((each) => each.endsWith('.ts')).sort()) {
      hash.update(readFileSync(resolve(folder, name)));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

/** Defines each version as a hash of its code, so that nobody has to remember to raise a number. */
export default function codeVersions(): Plugin {
  const define = Object.fromEntries(
    Object.entries(FOLDERS).map(([name, folders]) => [name, JSON.stringify(hashOf(folders))]),
  );
  return { name: 'code-versions', config: () => ({ define }) };
}
