/** The service of the Python worker. Notebook code shares this worker, and can reach all of it. */
import type { Lockfile, PyodideAPI } from 'pyodide';
import { version } from 'pyodide/package.json';
import clientModule from '../../../python/separatrix.py?raw';
import { PYODIDE_PACKAGES_URL, type KernelAccess } from '../../model/notebook/editorProtocol.ts';

const KERNEL_FILES = import.meta.glob<string>('./separatrix_kernel/*.py', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const MIRROR_TIMEOUT_MS = 5000;

interface Shell {
  run(code: string, count: number): Promise<boolean>;
  complete(word: string): string;
}

export interface PythonService {
  start(access: KernelAccess): Promise<void>;
  /** Runs a cell, and resolves to false if it raised an exception. */
  run(code: string, count: number, token: string | null): Promise<boolean>;
  complete(word: string): string[];
}

/**
 * Fetches a mirror's own list of packages, which may offer more than Pyodide's does. Python also
 * starts without it.
 */
function mirrorIndex(mirrorUrl: string): Promise<Lockfile | undefined> {
  const signal = AbortSignal.timeout(MIRROR_TIMEOUT_MS);
  return fetch(`${mirrorUrl}pyodide-lock.json`, { signal })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
}

function install(pyodide: PyodideAPI, files: Record<string, string>): void {
  const folder: string = pyodide.runPython('import site; site.getsitepackages()[0]');
  pyodide.FS.mkdirTree(`${folder}/separatrix_kernel`);
  for (const [path, text] of Object.entries(files)) pyodide.FS.writeFile(`${folder}/${path}`, text);
  pyodide.runPython('import importlib; importlib.invalidate_caches()');
}

/** @param publish Receives each output, as nbformat's JSON. */
export function createPythonService(publish: (json: string) => void): PythonService {
  let pyodide: PyodideAPI;
  let shell: Shell;
  return {
    async start({ workspaceId, mirrorUrl }) {
      const indexURL = `${location.origin}/assets/pyodide-${version}/`;
      const packageBaseUrl = mirrorUrl ?? `${PYODIDE_PACKAGES_URL}v${version}/full/`;
      const { loadPyodide }: typeof import('pyodide') = await import(
        /* @vite-ignore */ `${indexURL}pyodide.mjs`
      );
      pyodide = await loadPyodide({
        indexURL,
        packageBaseUrl,
        lockFileContents: mirrorUrl && (await mirrorIndex(mirrorUrl)),
        env: {
          SEPARATRIX_URL: location.origin,
          SEPARATRIX_WORKSPACE: workspaceId,
          MPLBACKEND: 'module://separatrix_kernel.figures',
        },
      });
      install(pyodide, { ...KERNEL_FILES, 'separatrix.py': clientModule });
      shell = pyodide.pyimport('separatrix_kernel.shell').Shell(publish, packageBaseUrl);
    },
    run(code, count, token) {
      pyodide.runPython(
        `import os; os.environ["SEPARATRIX_API_KEY"] = ${JSON.stringify(token ?? '')}`,
      );
      return shell.run(code, count);
    },
    complete: (word) => JSON.parse(shell.complete(word)),
  };
}
