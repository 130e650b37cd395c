/** Writes one set of IDSs in each of the ways in which IMAS and OMAS store them. */
import type { Node, Tree } from './hdf5Tree.ts';

type Value = number | string | number[] | number[][];

/** The keys are OMAS's paths, such as `equilibrium.time_slice.0.time`. A map is [R, Z]. */
export type Ids = Record<string, Value>;

/** Puts a path in front of each key. */
export const under = (path: string, nodes: Ids): Ids =>
  Object.fromEntries(Object.entries(nodes).map(([name, value]) => [`${path}.${name}`, value]));

/** Numbers the members of an array of structures. */
export const members = (path: string, all: Ids[]): Ids =>
  Object.assign({}, ...all.map((nodes, i) => under(`${path}.${i}`, nodes)));

const shapeOf = (value: unknown): number[] =>
  Array.isArray(value) ? [value.length, ...shapeOf(value[0])] : [];

const indicesOf = (shape: number[]): number[][] =>
  shape.reduce<number[][]>(
    (outer, length) => outer.flatMap((index) => Array.from({ length }, (_, i) => [...index, i])),
    [[]],
  );

/** Stacks the arrays whose numbers match `arrays`, and pads them with `fill`. */
function stacked(ids: Ids, arrays: RegExp | undefined, fill: number): [string, Node][] {
  const groups = new Map<string, { index: number[]; value: Value }[]>();
  const lengths = new Map<string, number>();
  const arrayPaths = (name: string) =>
    [...name.matchAll(/\.:/g)].map(({ index }) => name.slice(0, index));
  for (const [path, value] of Object.entries(ids)) {
    const index = arrays ? [...path.matchAll(arrays)].map(([digits]) => Number(digits)) : [];
    const name = arrays ? path.replaceAll(arrays, ':') : path;
    groups.set(name, [...(groups.get(name) ?? []), { index, value }]);
    arrayPaths(name).forEach((array, axis) =>
      lengths.set(array, Math.max(lengths.get(array) ?? 0, index[axis] + 1)),
    );
  }
  return [...groups].map(([name, parts]) => {
    const leading = arrayPaths(name).map((array) => lengths.get(array)!);
    const own = shapeOf(parts[0].value).map((_, axis) =>
      Math.max(...parts.map(({ value }) => shapeOf(value)[axis])),
    );
    const data = indicesOf(leading).flatMap((outer) => {
      const member = parts.find(({ index }) => index.join() === outer.join())?.value;
      const absent = typeof parts[0].value === 'string' ? '' : fill;
      return indicesOf(own).map((inner) => inner.reduce((at, i) => at?.[i], member) ?? absent);
    });
    const shape = [...leading, ...own];
    return [name, shape.length > 0 ? { data, shape } : { data: data[0] }];
  });
}

const EVERY_ARRAY = /(?<=\.)\d+(?=\.)/g;
const TIME_ARRAYS = /(?<=\.(time_slice|profiles_1d)\.)\d+(?=\.)/g;

const renamed = (nodes: [string, Node][], rename: (name: string) => string): Tree =>
  Object.fromEntries(nodes.map(([name, node]) => [rename(name), node]));

const transposed = (value: Value): Value =>
  shapeOf(value).length === 2 ? value[0].map((_, j) => value.map((row) => row[j])) : value;

export const IMAS_ENCODINGS: [title: string, write: (ids: Ids) => Tree][] = [
  [
    'the HDF5 backend',
    (ids) => ({
      '/': { attributes: { HDF5_BACKEND_VERSION: '1.0' } },
      ...renamed(
        stacked(
          Object.fromEntries(Object.entries(ids).map(([path, value]) => [path, transposed(value)])),
          EVERY_ARRAY,
          -9e40,
        ),
        (name) => name.replaceAll('.:', '[]').replace('.', '/').replaceAll('.', '&'),
      ),
    }),
  ],
  [
    'IMAS netCDF',
    (ids) => ({
      '/': { attributes: { Conventions: 'IMAS' } },
      ...renamed(stacked(ids, EVERY_ARRAY, 9.969_209_968_386_869e36), (name) =>
        name.replaceAll('.:', '').replace('.', '/0/'),
      ),
    }),
  ],
  [
    'OMAS HDF5',
    (ids) => renamed(stacked(ids, undefined, NaN), (name) => name.replaceAll('.', '/')),
  ],
  ['flat OMAS netCDF', (ids) => Object.fromEntries(stacked(ids, undefined, NaN))],
  ['stacked OMAS netCDF', (ids) => Object.fromEntries(stacked(ids, TIME_ARRAYS, NaN))],
];
