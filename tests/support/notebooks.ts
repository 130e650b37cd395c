import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { loadPyodide } from 'pyodide';

/** A notebook with a code cell for each text, and the object given for each other cell. */
export function notebookOf(...cells: (string | object)[]) {
  const code = (source: string) => ({
    cell_type: 'code',
    source,
    outputs: [],
    execution_count: null,
  });
  return {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: {},
    cells: cells.map((cell, index) => ({
      id: `c${index}`,
      metadata: {},
      ...(typeof cell === 'string' ? code(cell) : cell),
    })),
  };
}

/** A package mirror on loopback, in the form of Pyodide's own, with one wheel of these files. */
export async function startMirror(name: string, modules: Record<string, string>) {
  const info = `${name}-1.0.dist-info`;
  const files = {
    ...modules,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  };
  const python = await loadPyodide({
    indexURL: dirname(createRequire(import.meta.url).resolve('pyodide')),
  });
  python.runPython(`
import zipfile
with zipfile.ZipFile("/wheel", "w") as wheel:
    for path, text in ${JSON.stringify(files)}.items():
        wheel.writestr(path, text)`);
  const wheel = python.FS.readFile('/wheel');

  const file_name = `${name}-1.0-py3-none-any.whl`;
  const sha256 = createHash('sha256').update(wheel).digest('hex');
  const index = structuredClone(python.lockfile);
  index.packages[name] = {
    ...index.packages.numpy,
    name,
    version: '1.0',
    file_name,
    sha256,
    imports: [name],
  };
  const served = {
    '/full/pyodide-lock.json': JSON.stringify(index),
    [`/full/${file_name}`]: wheel,
  };

  const requests: string[] = [];
  const mirror = {
    url: '',
    requests,
    reachable: true,
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(({ url = '', socket }, response) => {
    if (!mirror.reachable) return void socket.destroy();
    requests.push(url);
    response.writeHead(url in served ? 200 : 404, {
      'access-control-allow-origin': '*',
      'cache-control': 'no-store',
    });
    response.end(served[url]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mirror.url = `http://127.0.0.1:${server.address().port}/full`;
  return mirror;
}
