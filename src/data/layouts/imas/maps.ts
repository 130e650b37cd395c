/** A slice may hold several maps. This finds the one that is the whole flux on a grid in R and Z. */
import type { Interval } from '../../../model/graphs/arrays.ts';
import { attempt } from '../../errors.ts';
import { spanOf } from '../../graphs/arrays.ts';
import { memoised } from '../../memo.ts';
import { sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import { MAX_CHECKED_VALUES, valuesOf, type DataEntry } from './dataEntry.ts';
import { GLOBALS, MAP_ROOT } from './dictionary.ts';

/** These are the Dictionary's names and numbers for what a map holds, and for its kind of grid. */
const CONTENTS = { total: 0, vacuum: 1, pf_active: 2, pf_passive: 3, plasma: 4 };
const GRIDS = { rectangular: 1, inverse: 2, irregular: 91 };

/** A mesh of more values than this is not compared with its grid. */
const MAX_MESH_VALUES = 2 ** 20;

/** Returns what an identifier says for each slice and map, by its index or else by its name. */
function identifierOf(entry: DataEntry, name: string, known: Record<string, number>) {
  const source = entry.stored(`${MAP_ROOT}/${name}/index`);
  const indices = valuesOf(source);
  const names = entry.texts(`${MAP_ROOT}/${name}/name`);
  return (slice: number, map: number): number | undefined => {
    const maps = source?.shape[1] ?? 0;
    const index = map < maps ? indices?.[slice * maps + map] : undefined;
    if (Number.isFinite(index)) return index;
    return Object.entries(known).find(([word]) => names[map]?.toLowerCase().startsWith(word))?.[1];
  };
}

/** Reads one node of one map. It has no values if it is absent or cannot be read. */
function readNode(source: SourceArray | undefined, slice: number, map: number): Float64Array {
  const own = source?.shape.slice(2) ?? [];
  if (!source || !(slice < source.shape[0] && map < source.shape[1])) return new Float64Array();
  if (sizeOf({ ...source, shape: own }) > MAX_MESH_VALUES) return new Float64Array();
  const slab = { start: [slice, map, ...own.map(() => 0)], count: [1, 1, ...own] };
  const values = attempt(() => source.read(slab));
  return values instanceof Float64Array ? values : new Float64Array();
}

/** Tells from a grid's own numbers whether its dimensions are R and Z, and not a radius and an angle. */
function looksRectangular(
  entry: DataEntry,
  slice: number,
  map: number,
  isStated: boolean,
): boolean {
  const [dim1, dim2, r, z] = ['grid/dim1', 'grid/dim2', 'r', 'z'].map((name) =>
    spanOf(readNode(entry.stored(`${MAP_ROOT}/${name}`), slice, map)),
  );
  if (!dim1 || !dim2) return false;
  const agree = (axis: Interval, mesh: Interval): boolean =>
    axis.every((end, i) => Math.abs(end - mesh[i]) <= 0.02 * (axis[1] - axis[0]));
  if (r && z && r[1] > r[0]) return agree(dim1, r) && agree(dim2, z);
  // An angle may stop one step short of a whole turn.
  const turns = (dim2[1] - dim2[0]) / (2 * Math.PI);
  const startsAsAngle = [0, -Math.PI].some((start) => Math.abs(dim2[0] - start) < 1e-3);
  const isAngle = startsAsAngle && turns > 0.85 && turns < 1.001;
  return isStated || (dim1[0] >= 0 && !isAngle);
}

/** A code with a fixed boundary calls its map the plasma's part, though it is all the flux there is. */
function hasAxisFlux(entry: DataEntry, slice: number, map: number): boolean {
  const [r, z, axis, boundary] = ['magnetic_axis/r', 'magnetic_axis/z', 'psi_axis', 'psi_boundary']
    .map((name) => entry.values(`${GLOBALS}/${name}`))
    .map((values) => values?.[slice] ?? NaN);
  const nearest = (name: string, to: number): number => {
    const grid = readNode(entry.stored(`${MAP_ROOT}/grid/${name}`), slice, map);
    const distances = grid.map((value) => Math.abs(value - to));
    return distances.indexOf(spanOf(distances)?.[0] ?? NaN);
  };
  const at = { r: nearest('dim1', r), z: nearest('dim2', z) };
  const [row, column] = entry.encoding.mapAxes.map((name) => at[name]);
  const psi = entry.stored(`${MAP_ROOT}/psi`);
  if (!psi || row < 0 || column < 0) return false;
  const value = readNode(psi, slice, map)[row * psi.shape[3] + column];
  return Math.abs(value - axis) < 0.05 * Math.abs(boundary - axis);
}

/** Returns the index of each slice's map of a quantity such as `psi`, or −1 where it has none. */
export function chooseMaps(entry: DataEntry, quantity: string): number[] {
  const source = entry.stored(`${MAP_ROOT}/${quantity}`);
  if (source?.shape.length !== 4 || source.shape[0] * source.shape[1] > MAX_CHECKED_VALUES)
    return [];
  const [slices, maps] = source.shape;
  const contentOf = identifierOf(entry, 'type', CONTENTS);
  const gridOf = identifierOf(entry, 'grid_type', GRIDS);
  const dim1 = entry.stored(`${MAP_ROOT}/grid/dim1`);
  if (dim1?.shape.length !== 3 || dim1.shape[0] !== slices) return [];
  const starts = attempt(() => dim1.read({ start: [0, 0, 0], count: dim1.shape.with(2, 1) }));
  if (!(starts instanceof Float64Array)) return [];
  const hasGrid = (slice: number, map: number): boolean =>
    map < dim1.shape[1] && Number.isFinite(starts[slice * dim1.shape[1] + map]);
  const allSlices = Array.from({ length: slices }, (_, slice) => slice);
  const kindOf = (slice: number, map: number): string =>
    [map, contentOf(slice, map), gridOf(slice, map)].join();

  // Reading every map would take too long, so the middle one of each kind stands for the others.
  const suits = memoised((kind: string): boolean => {
    const map = Number.parseInt(kind);
    const alike = allSlices.filter((slice) => hasGrid(slice, map) && kindOf(slice, map) === kind);
    const slice = alike[Math.floor(alike.length / 2)];
    const grid = gridOf(slice, map);
    if (grid !== undefined && grid !== GRIDS.rectangular) return false;
    if (!looksRectangular(entry, slice, map, grid !== undefined)) return false;
    const content = contentOf(slice, map) ?? CONTENTS.total;
    if (content === CONTENTS.total) return true;
    return content === CONTENTS.plasma && (quantity !== 'psi' || hasAxisFlux(entry, slice, map));
  });

  return allSlices.map((slice) => {
    const suitable = Array.from({ length: maps }, (_, map) => map).filter(
      (map) => hasGrid(slice, map) && suits(kindOf(slice, map)),
    );
    return suitable.find((map) => contentOf(slice, map) === CONTENTS.total) ?? suitable[0] ?? -1;
  });
}
