/** Opens a mapping: its items become arrays, grouped into the signals that a graph draws. */
import { posix } from 'node:path';
import { API_NAMES, apiVariable } from '../../model/graphs/apiNames.ts';
import type { AxisNote } from '../../model/graphs/arrays.ts';
import { isGeometry, kindOf } from '../../model/graphs/kinds.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import { conversion } from '../../model/units/convert.ts';
import {
  coordinatesOf,
  isCoordinate,
  isErrorBar,
  mainPart,
  type SignalPart,
} from '../mapping/apiItems.ts';
import { servedUnit, templateUnit } from '../mapping/servedUnit.ts';
import { itemsBySignal, type ByPart } from '../mapping/signalItems.ts';
import { originOf } from '../sources/computedPaths.ts';
import { namesIn } from '../sources/dimensions.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { readAll, sizeOf, type SourceArray } from '../sources/sourceArray.ts';
import { isGenericName, splitBracketedUnit } from '../sources/statedUnit.ts';
import { evenArray, mappedArray, rampArray, type MappedArray } from './mappedArray.ts';

export interface Signal {
  /** The array whose axes set the lengths of all others: the values, or the R of a curve. */
  main: MappedArray;
  arrays: ByPart<MappedArray>;
  /** The rows that are drawn, by their index along `series`. A signal without rows has only row 0. */
  rows: { index: number; name: string }[];
  /** Signals of one file that have the same key read the same times. */
  timeKey: string;
}

export interface OpenMapping {
  signals: Signal[];
  /** The unit and the label of each variable, under the API's names, as clients receive them. */
  axes: Partial<Record<Variable, AxisNote>>;
}

/** Returns what a user would call a source, such as `ip` for `/magnetics/ip/data`. */
export function displayName(path: string): string {
  const parts = originOf(path)
    .split(/[/@]/)
    .filter((part) => part !== '' && part !== '*');
  const name = parts.findLast((part) => !isGenericName(part)) ?? parts.at(-1) ?? path;
  return splitBracketedUnit(name)[0];
}

function rowNames(file: OpenFile, item: MappingItem, length: number): string[] {
  const source = file.source(item.source);
  const axis = item.axes?.indexOf('series') ?? -1;
  const { scale } = source.dimensions()[axis] ?? {};
  const isDataset = file.container.entry(item.source)?.kind === 'dataset';
  const lists = [
    source.namesAlong?.(axis),
    scale ? file.container.texts(scale) : undefined,
    ...['names', 'labels', 'columns', 'channels'].flatMap((name) => [
      isDataset ? namesIn(file.container.attributes(item.source).texts(name)) : undefined,
      file.container.texts(`${item.source}_${name}`),
      file.container.texts(posix.join(posix.dirname(item.source), name)),
    ]),
  ];
  const listed = lists.find((names) => names?.length === length);
  if (listed) return listed;
  const values = scale ? file.usable(scale) : undefined;
  if (!values || sizeOf(values) !== length) return [];
  const unit = values.unit()?.text.replace(/^1$/, '') ?? '';
  return Array.from(readAll(values), (value) =>
    `${displayName(values.path)} = ${Number.isInteger(value) ? value : Number(value.toPrecision(6))} ${unit}`.trim(),
  );
}

function rowsOf(file: OpenFile, item: MappingItem, length: number | undefined): Signal['rows'] {
  const stem = displayName(item.source);
  if (length === undefined) return [{ index: 0, name: item.series_names?.[0] || stem }];
  const names = item.series_names ?? rowNames(file, item, length);
  return (item.rows ?? Array.from({ length }, (_, index) => index)).map((index) => ({
    index,
    name: names[index] || `${stem} ${index}`,
  }));
}

/**
 * Seconds since 1970 in float64 resolve only 0.24 µs. So integer timestamps that are closer than a
 * microsecond are counted from the whole second before the first, and the label says so.
 */
function withTimeOrigin(
  source: SourceArray,
  unit: string,
): { source: SourceArray; label?: string } {
  const since = /\ssince\s+(?!1970-01-01)(.+)/i.exec(unit)?.[1];
  const asStored = { source, label: since && `Time since ${since}` };
  const tick = conversion(unit, 's');
  const axis = source.shape.findLastIndex((length) => length > 1);
  if (!source.shifted || !tick || axis < 0 || source.problem) return asStored;
  const start = source.shape.map(() => 0);
  const count = source.shape.map((length, i) => (i === axis ? Math.min(length, 64) : 1));
  const ticks = source.read({ start, count });
  const perSecond = Math.round(tick.over / tick.times);
  const step = ((ticks.at(-1) ?? NaN) - ticks[0]) / (ticks.length - 1) / perSecond;
  const second = Math.floor(ticks[0] / perSecond);
  if (!(second > 1e8 && second < 1e11 && step < 0.9e-6) || since) return asStored;
  return {
    source: source.shifted(BigInt(second) * BigInt(perSecond)),
    label: `Time since ${new Date(second * 1000).toISOString().replace('.000', '')}`,
  };
}

export function openMapping(
  file: OpenFile,
  graph: GraphTemplate,
  items: MappingItem[],
): OpenMapping {
  const kind = kindOf(graph);
  const axes: OpenMapping['axes'] = {};
  // Signals that share an item, such as their time, share its array too.
  const opened = new Map<MappingItem, MappedArray>();

  function open(part: SignalPart, item: MappingItem, main?: MappedArray): MappedArray {
    const variable = isErrorBar(part) ? 'value' : part;
    const note = (axes[apiVariable(kind, variable)] ??= {
      unit: servedUnit(graph, variable, item.source_unit),
      assumed: false,
      label: item.label,
    });
    note.assumed ||= item.unit_assumed === true && !isErrorBar(part);
    if (item.ramp && isCoordinate(graph, part)) {
      return rampArray(file, item, part, note.unit, main?.length(part) ?? 1);
    }
    let source = file.source(item.source);
    if (part === 'time') {
      const time = withTimeOrigin(source, item.source_unit);
      source = time.source;
      note.label ??= time.label;
    }
    const array = mappedArray(source, item, note.unit, item.mask && file.source(item.mask.source));
    opened.set(item, array);
    return array;
  }

  const signals = itemsBySignal(graph, items).map((parts): Signal => {
    const mainItem = parts[mainPart(graph)] as MappingItem;
    const main = open(mainPart(graph), mainItem);
    const arrays: Signal['arrays'] = {};
    for (const [part, item] of Object.entries(parts) as [SignalPart, MappingItem][]) {
      arrays[part] = opened.get(item) ?? open(part, item, main);
    }
    // A coordinate that has no source is replaced by the index along its axis.
    for (const coordinate of coordinatesOf(graph)) {
      const length = main.length(coordinate) ?? 1;
      if (arrays[coordinate] || (length === 1 && coordinate === 'time')) continue;
      arrays[coordinate] = evenArray(coordinate, length, (index) => index);
      axes[API_NAMES[coordinate]] = { unit: '', assumed: false, label: 'Index' };
    }
    const rowCount = isGeometry(kind) ? undefined : main.length('series');
    const timeKey = JSON.stringify([parts.time, main.length('time')]);
    return { main, arrays, rows: rowsOf(file, mainItem, rowCount), timeKey };
  });
  axes[API_NAMES.time] ??= { unit: templateUnit(graph, 'time'), assumed: !kind.hasFrames };
  return { signals, axes };
}
