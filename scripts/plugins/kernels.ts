import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

const MODULE = '#physics-kernels';
const RESOLVED = '\0physics-kernels';
const OPTIONS = ['-O3', '--noAssert', '--enable', 'simd', '--runtime', 'stub', '--importMemory'];
const root = resolve(import.meta.dirname, '../..');
const folder = resolve(root, 'src/physics/kernels/assembly');
const cacheFolder = resolve(root, 'node_modules/.cache/separatrix');

async function compile(): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  let binary: Uint8Array = new Uint8Array();
  const messages: string[] = [];
  const { error } = await main(['index.ts', '--baseDir', folder, '-o', 'out', ...OPTIONS], {
    reportDiagnostic: ({ message }) => messages.push(message),
    writeFile: (_name, contents) => {
      if (contents instanceof Uint8Array) binary = contents;
    },
  });
  if (error) throw new Error(`The SIMD kernels do not compile:\n${messages.join('\n')}`);
  return binary;
}

/** The compiler takes seconds to load, so its output is kept under a hash of all that decides it. */
async function cachedBinary(sources: string[]): Promise<Uint8Array> {
  const hash = createHash('sha256').update(OPTIONS.join(' '));
  const compiler = resolve(root, 'node_modules/assemblyscript/package.json');
  for (const file of [compiler, ...sources]) hash.update(readFileSync(file));
  const cached = resolve(cacheFolder, `kernels-${hash.digest('hex').slice(0, 16)}.wasm`);
  if (!existsSync(cached)) {
    const binary = await compile();
    // Renamed into place, so that a build running beside this one never reads half a file.
    mkdirSync(cacheFolder, { recursive: true });
    writeFileSync(`${cached}.${process.pid}`, binary);
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return readFileSync(cached);
}

const sourceFiles = (): string[] => readdirSync(folder).map((name) => resolve(folder, name));

const moduleText = async (): Promise<string> =>
  `export default new Uint8Array([${(await cachedBinary(sourceFiles())).join()}]);`;

function kernelModule(): Plugin {
  return {
    name: 'separatrix:kernels',
    enforce: 'pre',
    resolveId: { filter: { id: new RegExp(`^${MODULE}$`) }, handler: () => RESOLVED },
    load: {
      filter: { id: new RegExp(`^${RESOLVED}$`) },
      handler() {
        for (const source of sourceFiles()) this.addWatchFile(source);
        return moduleText();
      },
    },
  };
}

/**
 * Serves the simulator's AssemblyScript, compiled, as a module that exports its bytes. The Node
 * build also writes that module where `package.json` maps it, for scripts that run without Vite.
 */
export default function kernels(): Plugin {
  return {
    ...kernelModule(),
    // Browser workers are bundled apart, with plugins of their own.
    config: () => ({ worker: { plugins: () => [kernelModule()] } }),
    async generateBundle() {
      if (this.environment.config.consumer !== 'server') return;
      this.emitFile({
        type: 'prebuilt-chunk',
        fileName: 'physics-kernels.js',
        code: await moduleText(),
      });
    },
  };
}
