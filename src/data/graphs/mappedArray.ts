import type { DataAxis } from '../../model/graphs/kinds.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import { conversion, convertInPlace, UNCHANGED } from '../../model/units/convert.ts';
import { invalidMapping } from '../errors.ts';
import { axesFromApi } from '../mapping/apiItems.ts';
import { gatherStrided, stridesOf } from '../slabs.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { readAll, sourceInMemory, type SourceArray } from '../sources/sourceArray.ts';

export type IndexRange = [start: number, count: number];

/** A source whose axes have names, and whose values are in the graph's unit. */
export interface MappedArray {
  /** The values are evenly spaced, and are computed instead of read. */
  isEven?: boolean;
  /** Returns undefined for an axis that the values do not depend on. */
  length(axis: DataAxis): number | undefined;
  /**
   * Returns the values with their axes in `order`, leaving out the axes that the array lacks.
   * An axis that has no range is read whole.
   */
  read(order: DataAxis[], ranges?: Partial<Record<DataAxis, IndexRange>>): Float64Array;
}

export function mappedArray(
  source: SourceArray,
  item: MappingItem,
  unit: string,
  mask?: SourceArray,
): MappedArray {
  const axes = axesFromApi(item.axes ?? []);
  const change = conversion(item.source_unit, unit);
  if (!change) throw invalidMapping(`${item.source_unit} cannot be converted to ${unit}.`);
  return {
    length: (axis) => source.shape[axes.indexOf(axis)],
    read(order, wanted = {}) {
      const ranges = axes.map((axis, i) =>
        typeof axis === 'number' ? [axis, 1] : (wanted[axis] ?? [0, source.shape[i]]),
      );
      const slab = { start: ranges.map(([at]) => at), count: ranges.map(([, count]) => count) };
      const values = convertInPlace(source.read(slab), change);
      mask?.read(slab).forEach((flag, i) => {
        if ((flag === 0) !== (item.mask?.keep === 'zero')) values[i] = NaN;
      });
      const storedAxes = order.map((axis) => axes.indexOf(axis)).filter((i) => slab.count[i] > 1);
      const isInOrder = storedAxes.every((axis, i) => i === 0 || axis > storedAxes[i - 1]);
      if (isInOrder) return values;
      const strides = stridesOf(slab.count);
      return gatherStrided(
        values,
        0,
        storedAxes.map((axis) => slab.count[axis]),
        storedAxes.map((axis) => strides[axis]),
      );
    },
  };
}

/** Returns an array along one axis, whose value at each index is computed by `at`. */
export function evenArray(
  axis: DataAxis,
  length: number,
  at: (index: number) => number,
): MappedArray {
  return {
    isEven: true,
    length: (asked) => (asked === axis ? length : undefined),
    read(_order, wanted = {}) {
      const [start, count] = wanted[axis] ?? [0, length];
      const values = new Float64Array(count);
      for (let i = 0; i < count; i++) values[i] = at(start + i);
      return values;
    },
  };
}

/** Returns a coordinate that the file gives as a start with a step, a rate, an end or a span. */
export function rampArray(
  file: OpenFile,
  item: MappingItem,
  axis: DataAxis,
  unit: string,
  length: number,
): MappedArray {
  const { given, start: startPath } = item.ramp ?? {};
  const scalar = (source: SourceArray, from: string, to: string): number =>
    convertInPlace(readAll(source), conversion(from, to) ?? UNCHANGED)[0];
  const isRate = given === 'rate';
  const value = scalar(file.source(item.source), item.source_unit, isRate ? 's^-1' : unit);
  const first = startPath ? file.source(startPath) : sourceInMemory('', Float64Array.of(0), []);
  const start = scalar(first, first.unit()?.text ?? (isRate ? unit : item.source_unit), unit);
  const span = given === 'end' ? value - start : value;
  if (!Number.isFinite(start + span) || span === 0) {
    throw invalidMapping(`${item.source} gives an axis of no length.`);
  }
  if (given === 'step') return evenArray(axis, length, (i) => start + i * value);
  if (isRate) return evenArray(axis, length, (i) => start + i / value);
  const from = given === 'centred_span' ? start - span / 2 : start;
  return evenArray(axis, length, (i) => from + (span * i) / Math.max(1, length - 1));
}
