import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Plugin } from 'vite';

const COMPRESSIBLE = /\.(m?js|css|svg|json|wasm)$/;
/** The best quality saves another tenth, and takes fifty times as long. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

async function compress(path: string): Promise<void> {
  const content = await readFile(path);
  await writeFile(`${path}.br`, await promisify(brotliCompress)(content, BROTLI));
  await writeFile(`${path}.gz`, await promisify(gzip)(content));
}

/** Writes `.br` and `.gz` beside each asset. Browsers accept the first only over HTTPS and loopback. */
export function compression(): Plugin {
  return {
    name: 'compression',
    async writeBundle({ dir = '' }) {
      const names = await readdir(dir, { recursive: true });
      const assets = names.filter((name) => COMPRESSIBLE.test(name));
      await Promise.all(assets.map((name) => compress(join(dir, name))));
    },
  };
}
