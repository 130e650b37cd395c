import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

import { compression } from './scripts/compression.ts';
import { hdf5Filters } from './scripts/hdf5Filters.ts';
import { hdf5Library } from './scripts/hdf5Library.ts';
import { jupyterIcons, pyodideRuntime, quietNewCells } from './scripts/notebookPlugins.ts';

const root = import.meta.dirname;
/** On a slow machine, the bundler would greet a new user with a profile of itself. */
const QUIET = { checks: { bundlerTimings: false } };

/** Every module of `scripts/plugins/` exports a Vite plugin that all builds and tests share. */
export async function sharedPlugins(): Promise<Plugin[]> {
  const folder = resolve(root, 'scripts/plugins');
  const { tsImport } = await import('tsx/esm/api');
  const load = async (name: string): Promise<Plugin> =>
    (await tsImport(resolve(folder, name), import.meta.url)).default();
  return Promise.all(
    readdirSync(folder)
      .filter((name) => name.endsWith('.ts'))
      .map(load),
  );
}

/** The command line and the threads in `workers/*.node.ts`, which Node finds as `#dist/node/<name>.js`. */
function nodeBuild(plugins: Plugin[]): UserConfig {
  const threads = readdirSync(resolve(root, 'workers'))
    .filter((name) => name.endsWith('.node.ts'))
    .map((name) => [basename(name, '.node.ts'), resolve(root, 'workers', name)]);
  return {
    plugins: [...plugins, hdf5Library(), hdf5Filters()],
    // As its hundreds of modules, TypeBox would cost each thread 14 MiB and a quarter of a second.
    // The few functions of d3 are bundled, so that its modules need not be installed.
    ssr: { noExternal: ['h5wasm', 'typebox', /^d3-/, 'internmap'] },
    build: {
      ssr: true,
      emitAssets: true,
      target: 'node20',
      outDir: 'dist/node',
      sourcemap: true,
      rolldownOptions: {
        ...QUIET,
        input: { cli: 'src/cli/main.ts', ...Object.fromEntries(threads) },
      },
    },
  };
}

function webBuild(plugins: Plugin[]): UserConfig {
  return {
    root: resolve(root, 'src/web'),
    plugins: [react(), ...plugins, compression()],
    // The server recognises worker scripts by this folder, to give each its own security policy.
    worker: {
      format: 'es',
      plugins: () => plugins.filter(({ name }) => name === 'validators'),
      rolldownOptions: { ...QUIET, output: { entryFileNames: 'assets/workers/[name]-[hash].js' } },
    },
    build: {
      outDir: resolve(root, 'dist/web'),
      emptyOutDir: true,
      // The security policy admits no data: fonts.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      // MathJax's font is the largest chunk, and loads only for a label that has TeX in it.
      chunkSizeWarningLimit: 3000,
      rolldownOptions: QUIET,
    },
    server: {
      fs: { allow: [root] },
      // The Host header stays the page's own, so that the server's Origin check passes. The pattern
      // leaves out the app's own `api/` modules.
      proxy: {
        '^/api/(?!\\w+\\.ts(\\?|$))': { target: `http://127.0.0.1:${process.env.PORT ?? 8080}` },
      },
    },
  };
}

/** The notebook's frame is a site of its own, served from another origin. */
function notebookBuild(): UserConfig {
  const { worker, build } = webBuild([]);
  return {
    root: resolve(root, 'src/notebook'),
    plugins: [jupyterIcons(), quietNewCells(), pyodideRuntime(), compression()],
    worker,
    build: {
      ...build,
      outDir: resolve(root, 'dist/notebook'),
      // JupyterLab has an `eval` on a path that only Node takes.
      rolldownOptions: { checks: { ...QUIET.checks, eval: false } },
    },
  };
}

export default defineConfig(async ({ mode }) => ({
  logLevel: 'warn' as const,
  ...(mode === 'notebook'
    ? notebookBuild()
    : (mode === 'node' ? nodeBuild : webBuild)(await sharedPlugins())),
}));
