import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const require = createRequire(import.meta.url);
const FILES = [
  'pyodide.mjs',
  'pyodide.asm.mjs',
  'pyodide.asm.wasm',
  'pyodide-lock.json',
  'python_stdlib.zip',
];

/** Copies Python's runtime into the build, since Pyodide loads these files by their own names. */
export function pyodideRuntime(): Plugin {
  return {
    name: 'pyodide-runtime',
    generateBundle() {
      const { version } = require('pyodide/package.json');
      for (const name of FILES) {
        const source = readFileSync(require.resolve(`pyodide/${name}`));
        this.emitFile({ type: 'asset', fileName: `assets/pyodide-${version}/${name}`, source });
      }
    },
  };
}

/** JupyterLab's scripts import their icons as text, where Vite would give an address. */
export function jupyterIcons(): Plugin {
  return {
    name: 'jupyter-icons',
    enforce: 'pre',
    resolveId: {
      filter: { id: /\.svg$/ },
      handler(source, importer) {
        return importer?.endsWith('.js') ? this.resolve(`${source}?raw`, importer) : null;
      },
    },
  };
}

/**
 * JupyterLab fills each new cell before it adds it to the document, and its setters first read the
 * old value. Yjs warns of every such read, though the empty answer is the right one.
 */
export function quietNewCells(): Plugin {
  return {
    name: 'quiet-new-cells',
    transform: {
      filter: { id: /yjs\.mjs$/ },
      handler: (code) => code.replace(/logging\.warn\('Invalid access: Add Yjs type[^)]*\)/, ''),
    },
  };
}
