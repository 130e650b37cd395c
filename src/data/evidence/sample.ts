/** Reads a few values of a mapping, at a cost that does not grow with the file. */
import { mainVariable } from '../../model/graphs/apiNames.ts';
import { kindOf } from '../../model/graphs/kinds.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { IndexRange, MappedArray } from '../graphs/mappedArray.ts';
import { openMapping } from '../graphs/signals.ts';
import { product } from '../slabs.ts';
import type { OpenFile } from '../sources/openFile.ts';

export interface Sample {
  /** The values that are not missing, in the graph's unit and in ascending order. */
  values: Float64Array;
  /** Every value of the graph was looked at. */
  isWhole: boolean;
}

const MAX_WHOLE_VALUES = 2 ** 16;
/** A larger array is read in windows that are spread evenly over its time. */
const MAX_WINDOWS = 9;
const MAX_WINDOW_VALUES = 2 ** 12;
/** Large frames get fewer windows, so that about this many values are read. */
const MAX_READ_VALUES = 2 ** 18;
const MAX_SAMPLED_SIGNALS = 8;

function windowsOf(array: MappedArray): IndexRange[] {
  const times = array.length('time') ?? 1;
  const axes = ['series', 'radial', 'point', 'r', 'z'] as const;
  const perTime = product(axes.map((axis) => array.length(axis) ?? 1));
  if (times === 1 || times * perTime <= MAX_WHOLE_VALUES) return [[0, times]];
  const count = Math.max(1, Math.floor(MAX_WINDOW_VALUES / perTime));
  const length = Math.min(MAX_WINDOWS, times, Math.ceil(MAX_READ_VALUES / perTime));
  return Array.from({ length }, (_, i) => [
    Math.round(((times - count) * (i + 0.5)) / length),
    count,
  ]);
}

export function sampleOf(file: OpenFile, graph: GraphTemplate, items: MappingItem[]): Sample {
  const { signals } = openMapping(file, graph, items);
  const values: number[] = [];
  let isWhole = signals.length <= MAX_SAMPLED_SIGNALS;
  for (const { main } of signals.slice(0, MAX_SAMPLED_SIGNALS)) {
    const windows = windowsOf(main);
    isWhole &&= windows[0][1] === (main.length('time') ?? 1);
    for (const time of windows) {
      const present = main.read([], { time }).filter(Number.isFinite);
      const stride = Math.ceil(present.length / MAX_WHOLE_VALUES);
      for (let i = 0; i < present.length; i += stride) values.push(present[i]);
    }
  }
  return { values: Float64Array.from(values).sort(), isWhole };
}

/** Returns the value below which this share of some ascending values lies. */
export const quantile = (ascending: ArrayLike<number>, share: number): number =>
  ascending[Math.round(share * (ascending.length - 1))] ?? NaN;

export const median = (values: number[]): number =>
  quantile(Float64Array.from(values.filter(Number.isFinite)).sort(), 0.5);

/** Returns the item that holds the values of a mapping's first signal, or the R of its curve. */
export const mainItemOf = (graph: GraphTemplate, items: MappingItem[]): MappingItem =>
  items.find(({ variable }) => variable === mainVariable(kindOf(graph)))!;
