import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import h5wasm, { type Dataset as StoredDataset, type Group } from 'h5wasm/node';
import { discharge, type DischargeOptions } from './hdf5Discharge.ts';
import type { Node, Tree, Values } from './hdf5Tree.ts';

export * from './hdf5Discharge.ts';
export type * from './hdf5Tree.ts';

await h5wasm.ready;

const asNode = (entry: Node | Values): Node =>
  typeof entry === 'object' && !('length' in entry) ? entry : { data: entry };

const asStored = (values: Values) =>
  Array.isArray(values) && typeof values[0] !== 'string'
    ? Float64Array.from(values as number[])
    : values;

function writeBlocks(parent: Group, name: string, node: Node): StoredDataset {
  const [, ...inner] = node.shape!;
  const rowSize = inner.reduce((a, b) => a * b, 1);
  let dataset: StoredDataset | undefined;
  let rows = 0;
  for (const block of node.blocks!()) {
    dataset ??= parent.create_dataset({
      name,
      data: block.subarray(0, 0),
      shape: [0, ...inner],
      maxshape: node.shape,
      chunks: node.chunks ?? [Math.min(node.shape![0], Math.ceil(2 ** 16 / rowSize)), ...inner],
      compression: node.gzip ? 'gzip' : undefined,
    });
    const end = rows + block.length / rowSize;
    dataset.resize([end, ...inner]);
    dataset.write_slice([[rows, end]], block);
    rows = end;
  }
  return dataset!;
}

export function writeHdf5(path: string, tree: Tree): string {
  const file = new h5wasm.File(path, 'w');
  const groups = new Map<string, Group>([['/', file]]);
  const groupAt = (at: string): Group => {
    if (!groups.has(at))
      groups.set(at, groupAt(posix.dirname(at)).create_group(posix.basename(at)));
    return groups.get(at)!;
  };
  function create(at: string, node: Node): Group | StoredDataset {
    const { data, shape, gzip, chunks = gzip ? shape : undefined } = node;
    if (data === undefined && !node.blocks) return groupAt(at);
    const parent = groupAt(posix.dirname(at));
    const name = posix.basename(at);
    if (data === undefined) return writeBlocks(parent, name, node);
    const [compression = gzip ? ('gzip' as const) : undefined, ...options] = node.filter ?? [];
    const filter = { compression, ...(node.filter && { compression_opts: options }) };
    return parent.create_dataset({ name, data: asStored(data), shape, chunks, ...filter });
  }

  const nodes = Object.entries(tree).map(
    ([at, entry]) => [posix.join('/', at), asNode(entry)] as const,
  );
  for (const [at, node] of nodes) {
    const made = create(at, node);
    const attributes = {
      ...(node.units !== undefined && { units: node.units }),
      ...node.attributes,
    };
    for (const [name, value] of Object.entries(attributes)) {
      made.create_attribute(name, asStored(value));
    }
  }
  const dataset = (at: string) => file.get(at) as StoredDataset;
  for (const scale of new Set(nodes.flatMap(([, node]) => node.scales ?? []))) {
    if (scale) dataset(scale).make_scale();
  }
  for (const [at, { scales = [] }] of nodes) {
    scales.forEach((scale, axis) => scale && dataset(at).attach_scale(axis, scale));
  }
  file.close();
  return path;
}

let folder: string | undefined;

/** Returns a path with this file name, in a new folder that is removed when the process ends. */
export function scratchPath(name: string): string {
  if (!folder) {
    const made = (folder = mkdtempSync(join(tmpdir(), 'separatrix-files-')));
    process.once('exit', () => rmSync(made, { recursive: true, force: true }));
  }
  return join(mkdtempSync(join(folder, 'file-')), name);
}

/** Writes a scratch file and returns its path. */
export const hdf5File = (tree: Tree, name = 'shot.h5'): string =>
  writeHdf5(scratchPath(name), tree);

/** Writes a scratch file of the analytic discharge, which maps itself. */
export const dischargeFile = (options: DischargeOptions = {}, name = 'shot.h5'): string =>
  hdf5File(discharge(options).tree, name);

/** Writes a scratch file with one long trace of the plasma current, whose values have all their digits. */
export function longTraceFile(samples: number): string {
  const time = Float64Array.from({ length: samples }, (_, i) => i / 3e6);
  return hdf5File({ time, ip: time.map((t) => 1e6 * Math.sin(t)) });
}
