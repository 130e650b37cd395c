import { writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { decode } from 'cbor-x';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Container } from '../../src/data/containers/container.ts';
import { FORMATS } from '../../src/data/containers/formats.ts';
import { withAncestors } from '../../src/data/containers/paths.ts';
import { ContainerError } from '../../src/data/errors.ts';
import { OpenFiles } from '../../src/data/openFiles.ts';
import { sliceOf } from '../../src/data/slabs.ts';
import { tasks } from '../../src/data/tasks.ts';
import { findTemplate } from '../../src/model/graphs/catalogue.ts';
import { discharge, hdf5File, scratchPath, type Node } from '../support/hdf5.ts';

type Nodes = Record<string, Node>;

const typeOf = (data) =>
  typeof data === 'string' ? 'text' : data.constructor.name.replace('Array', '').toLowerCase();

/** A container that implements only the abstract methods, over nodes that are held in memory. */
class MemoryContainer extends Container {
  readonly #nodes: Map<string, Node>;
  readonly #paths: string[];

  constructor(nodes: Nodes) {
    super();
    this.#nodes = new Map(Object.entries(nodes).map(([at, node]) => [posix.join('/', at), node]));
    const all = new Set([...this.#nodes.keys()].flatMap(withAncestors));
    this.#paths = [...all].filter((path) => path !== '/').sort();
  }

  entry(path) {
    if (path !== '/' && !this.#paths.includes(path)) return undefined;
    return { kind: this.#nodes.get(path)?.data === undefined ? 'group' : 'dataset' };
  }

  children(group) {
    const inside = this.#paths.filter((path) => posix.dirname(path) === group);
    return new Set(inside.map((path) => posix.basename(path)));
  }

  paths() {
    return this.#paths;
  }

  array(dataset) {
    const { data, shape = [data.length], scales = [], isDamaged } = this.#nodes.get(dataset);
    const type = typeOf(data);
    if (type === 'text') return { shape: [], type, problem: 'it holds text, not numbers' };
    return {
      shape,
      type,
      dimensions: () => shape.map((_, axis) => (scales[axis] ? { scale: `/${scales[axis]}` } : {})),
      read(slab) {
        if (isDamaged) throw new ContainerError('its record is cut short');
        return sliceOf(Float64Array.from(data), shape, slab);
      },
    };
  }

  texts(path) {
    const data = this.#nodes.get(path)?.data;
    return typeof data === 'string' ? [data] : undefined;
  }

  #attributesOf(path) {
    const { units, attributes } = this.#nodes.get(path) ?? {};
    return { ...(units && { units }), ...attributes };
  }

  attributeNames(path) {
    return Object.keys(this.#attributesOf(path));
  }

  attribute(path, name) {
    const value = this.#attributesOf(path)[name];
    return typeof value === 'string' ? [value] : Float64Array.of(value);
  }
}

/** A file of this format holds its signature, and then the index of its nodes in `held`. */
const SIGNATURE = 'MEMORY ';
const held: Nodes[] = [];
let closedCount = 0;
const memoryFormat = {
  matches: (file) => file.hasSignature(SIGNATURE),
  open(file) {
    const index = Number(file.read(SIGNATURE.length, 10).toString());
    return Object.assign(new MemoryContainer(held[index]), { close: () => closedCount++ });
  },
};
beforeAll(() => void FORMATS.push(memoryFormat));
afterAll(() => void FORMATS.pop());

/** Both kinds of file have the same name, so only their content can tell them apart. */
function memoryFile(nodes: Nodes): string {
  const path = scratchPath('shot.h5');
  writeFileSync(path, SIGNATURE + (held.push(nodes) - 1));
  return path;
}

/** Gathers the blocks of a node, and gives plain lists the type that they get in HDF5. */
function materialised({ blocks, data, ...node }: Node): Node {
  if (blocks) return { ...node, data: Float32Array.from([...blocks()].flatMap((run) => [...run])) };
  return { ...node, data: Array.isArray(data) ? Float64Array.from(data) : data };
}

/** Returns all that the server can say about a file. */
function everythingAbout(path: string) {
  const files = new OpenFiles();
  const file = files.open(path);
  const graphs = Object.entries(tasks.inspect(file).mappings).map(([key, mapping]) => {
    const request = { graph: findTemplate(key), mapping };
    const { bytes } = tasks.json(file, { ...request, query: {} });
    const json = JSON.parse(new TextDecoder().decode(bytes));
    const arrays = decode(tasks.arrays(file, { ...request, query: { count: 99 } }));
    return [key, { mapping, json, arrays, extent: tasks.extent(file, request) }];
  });
  const input = { graph: findTemplate('LI'), mapped: [], sourceLimit: 999, suggest: true };
  const editor = tasks.choices(file, input);
  const tree = tasks.sources(file, { offset: 0, limit: 999 });
  files.close(path);
  return { graphs: Object.fromEntries(graphs), editor, tree };
}

const shot = discharge({ frames: 4, nr: 7, nz: 9, boundaryPoints: 17 });
const { times, rho } = shot;
const profile = { data: shot.tree.te.data, shape: [times.length, rho.length] };

test.each<[string, string, string, Nodes]>([
  ['a whole discharge', 'General', 'IP TE MEP PBP MCE TCL COIL_CURRENTS', shot.tree],
  [
    'packed values with gaps, and units in names and texts',
    'General',
    'IP VLOOP',
    {
      'time [ms]': { data: [0, 1, 2, 3] },
      ip: {
        data: Int16Array.of(1, -1, 3, 4),
        attributes: { _FillValue: -1, scale_factor: 10, Units: 'kA' },
      },
      vloop: { data: [4, 3, 2, 1] },
      vloop_units: { data: 'mV' },
    },
  ],
  [
    'a matrix with named columns',
    'General',
    'IP',
    { log: { data: [0, 1, 100, 2, 200, 3], shape: [3, 2], attributes: { columns: 't,Ip [kA]' } } },
  ],
  [
    'numbered groups',
    'General',
    'TE',
    Object.fromEntries(
      times.flatMap((time, i) => [
        [`step_${i}`, { attributes: { time } }],
        [`step_${i}/te`, { data: rho.map((x) => shot.te(time, x)) }],
        [`step_${i}/rho`, { data: rho }],
      ]),
    ),
  ],
  [
    'a known layout',
    'TORAX',
    'TE',
    {
      time: { data: times },
      rho_norm: { data: rho },
      rho_cell_norm: { data: rho.slice(2) },
      rho_face_norm: { data: rho.slice(1) },
      'profiles/T_e': profile,
    },
  ],
])('another container gives what HDF5 gives: %s', (_name, layout, keys, tree) => {
  const nodes = Object.fromEntries(
    Object.entries(tree).map(([path, node]) => [path, materialised(node)]),
  );
  const fromMemory = everythingAbout(memoryFile(nodes));
  expect(fromMemory.editor.layout).toBe(layout);
  expect(Object.keys(fromMemory.graphs)).toEqual(expect.arrayContaining(keys.split(' ')));
  expect(fromMemory).toEqual(everythingAbout(hdf5File(tree)));
});

test('a dataset that a container cannot read names its cause, and the rest stays usable', () => {
  const data = Float64Array.of(1, 2, 3);
  const file = new OpenFiles().open(memoryFile({ good: { data }, bad: { data, isDamaged: true } }));
  expect(tasks.describe(file, '/bad').problem).toBe('its record is cut short');
  expect(tasks.describe(file, '/good').preview).toEqual([1, 2, 3]);
});

test('a reader keeps 32 files open, and closes the one that it used longest ago', () => {
  const files = new OpenFiles();
  const [first, second, ...others] = Array.from({ length: 33 }, () => memoryFile({}));
  const firstFile = files.open(first);
  const secondFile = files.open(second);
  files.open(first);
  closedCount = 0;
  for (const path of others) files.open(path);
  expect(closedCount).toBe(1);
  expect(files.open(first)).toBe(firstFile);
  expect(files.open(second)).not.toBe(secondFile);
});
