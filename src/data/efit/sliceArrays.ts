/** Presents a timeline of slices as a group of datasets, each with time as its first axis. */
import { conversion } from '../../model/units/convert.ts';
import type { Dimension, StoredArray } from '../containers/container.ts';
import { arrayInMemory, type TreeContainer } from '../containers/treeContainer.ts';
import { DataError } from '../errors.ts';
import { product } from '../slabs.ts';
import { areEqual, type Slice } from './slice.ts';
import type { Timeline } from './timeline.ts';

/** Says how the arrays of one kind of file relate to each other. */
export interface Structure {
  /** The path of the group. */
  group: string;
  /** Returns the name of the coordinate that an array runs along. */
  coordinateOf?(name: string): string | undefined;
  /** Returns the arrays that must all be the same at every time for this one to have no time axis. */
  fixedWith?(name: string): string[] | undefined;
}

/** Stacks vectors or matrices, and pads them with NaN. Each is fetched only when it is read. */
export function paddedStack(
  shapes: number[][],
  valuesAt: (index: number) => Float64Array,
  dimensions: Dimension[],
): StoredArray {
  const longest = shapes[0].map((_, axis) => Math.max(...shapes.map((shape) => shape[axis])));
  return {
    shape: [shapes.length, ...longest],
    type: 'float64',
    dimensions: () => dimensions,
    read({ start, count }) {
      const result = new Float64Array(product(count)).fill(NaN);
      const [firstRow, rows] = longest.length > 1 ? [start[1], count[1]] : [0, 1];
      const [from, length] = [start, count].map((part) => part[longest.length]);
      for (let i = 0; i < count[0]; i++) {
        const values = valuesAt(start[0] + i);
        const width = shapes[start[0] + i].at(-1)!;
        for (let row = 0; row < rows; row++) {
          const offset = (firstRow + row) * width;
          const part = values.subarray(offset + from, offset + Math.min(from + length, width));
          result.set(part, (i * rows + row) * length);
        }
      }
      return result;
    },
  };
}

const NO_VALUES = new Float64Array();

function rowsOf(slices: Slice[], name: string): Float64Array[] {
  return slices.map(({ values }) => (values[name] as Float64Array | undefined) ?? NO_VALUES);
}

/** Writers spell one unit in several ways, such as `KeV` and `keV`. */
function isSameUnit(one: string, another: string): boolean {
  const change = conversion(one, another);
  return change !== undefined && change.times === change.over;
}

function commonUnit(slices: Slice[], name: string): string | undefined {
  const [first, ...others] = new Set(slices.flatMap((slice) => slice.units[name] ?? []));
  const other = others.find((unit) => !isSameUnit(unit, first));
  if (other === undefined) return first;
  throw new DataError(
    'ambiguous_file',
    `The files give ${name} in different units: ${first} and ${other}. Upload them apart.`,
  );
}

/** Adds the axis of time, or of steps where several slices have no time, and returns its dimension. */
function addTimeAxis(container: TreeContainer, group: string, timeline: Timeline): Dimension {
  const { slices, times, isTimeAssumed } = timeline;
  if (!times && slices.length === 1) return {};
  const scale = `${group}/${times ? 'time' : 'step'}`;
  const values = times ?? slices.map((_, step) => step);
  const units = times ? 's' : 'step';
  container.addArray(scale, arrayInMemory(values), { units: isTimeAssumed ? undefined : units });
  return { scale, label: 'time' };
}

/** A quantity that no slice has is left out. Returns the dimension of time. */
export function addSlices(
  container: TreeContainer,
  { group, coordinateOf, fixedWith }: Structure,
  timeline: Timeline,
): Dimension {
  const { slices, shot } = timeline;
  const names = new Set(slices.flatMap(({ values }) => Object.keys(values)));
  const units = new Map([...names].map((name) => [name, commonUnit(slices, name)]));
  container.addGroup(group, { shot });
  if (slices[0].name) {
    container.addTexts(
      `${group}/files`,
      slices.map(({ name }) => name),
    );
  }
  const time = addTimeAxis(container, group, timeline);

  const isFixed = (name: string): boolean =>
    rowsOf(slices, name).every((row, _, [first]) => areEqual(row, first));

  function arrayOf(name: string): StoredArray | undefined {
    if (slices.some(({ values }) => typeof values[name] === 'number')) {
      const trace = slices.map(({ values }) => Number(values[name]));
      return trace.some(Number.isFinite) ? arrayInMemory(trace, undefined, [time]) : undefined;
    }
    const rows = rowsOf(slices, name);
    if (!rows.some((row) => row.some(Number.isFinite))) return undefined;
    if (fixedWith?.(name)?.every(isFixed)) return arrayInMemory(rows[0]);
    const coordinate = coordinateOf?.(name);
    const shapes = rows.map((row) => [row.length]);
    const along = coordinate ? { scale: `${group}/${coordinate}` } : {};
    return paddedStack(shapes, (index) => rows[index], [time, along]);
  }

  for (const name of names) {
    const array = arrayOf(name);
    if (array) container.addArray(`${group}/${name}`, array, { units: units.get(name) });
  }
  return time;
}
