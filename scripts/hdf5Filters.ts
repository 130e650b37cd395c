import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Plugin } from 'vite';

/**
 * Copies HDF5's compression filters into the build, with their licences. As a dependency their
 * package would bring a second, older h5wasm into every installation.
 */
export function hdf5Filters(): Plugin {
  const home = dirname(createRequire(import.meta.url).resolve('h5wasm-plugins'));
  const filters = readdirSync(join(home, 'plugins')).map((name) => join('plugins', name));
  return {
    name: 'hdf5-filters',
    generateBundle() {
      for (const path of [...filters, 'LICENSE', 'COPYING']) {
        const source = readFileSync(join(home, path));
        this.emitFile({ type: 'asset', fileName: `hdf5-filters/${basename(path)}`, source });
      }
    },
  };
}
