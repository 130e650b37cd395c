import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

const EMBEDDED_BINARY = /binaryDecode\(('.*')\)(?=}function getBinarySync)/s;

/**
 * Moves h5wasm's WebAssembly out of its script, into a file of the build. As a string in the script,
 * it would stay in the heap of every thread that reads or writes HDF5.
 */
export function hdf5Library(): Plugin {
  return {
    name: 'hdf5-library',
    transform: {
      filter: { id: /h5wasm\/dist\/node\/hdf5_util\.js$/ },
      handler(script, id) {
        const [call, literal] = EMBEDDED_BINARY.exec(script) ?? this.error('h5wasm has changed.');
        const [statement] = this.parse(literal).body;
        const { value } = (statement as { expression: { value: string } }).expression;
        const files = {
          'hdf5.wasm': Buffer.from(value, 'latin1'),
          'LICENSE.txt': readFileSync(resolve(id, '../../../LICENSE.txt')),
        };
        for (const [name, source] of Object.entries(files))
          this.emitFile({ type: 'asset', fileName: `hdf5/${name}`, source });
        const read = `fs.readFileSync(require.resolve('#dist/node/hdf5/hdf5.wasm'))`;
        return { code: script.replace(call, read), map: { mappings: '' } };
      },
    },
  };
}
