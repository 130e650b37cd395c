/** Turns Dictionary paths into the items of a proposal. */
import type { DataAxis } from '../../../model/graphs/kinds.ts';
import { MAX_LABEL_LENGTH } from '../../../model/graphs/mapping.ts';
import { MAX_SERIES } from '../../limits.ts';
import type { AxisUse, SignalItem, SignalPart } from '../../mapping/apiItems.ts';
import { slicesOf, valuesOf, type DataEntry } from './dataEntry.ts';
import { kindOfErrors } from './errorBars.ts';

/** Of the types of flux loop, 2 is a saddle loop and 3 to 5 are diamagnetic. None measures ψ. */
const OTHER_LOOP_TYPES = [2, 3, 4, 5];
/** The Dictionary gives these parts of the current density along the field, as ⟨j·B⟩ / B₀. */
const PARALLEL_PARTS = ['j_ohmic', 'j_bootstrap', 'j_non_inductive'];

const arraysIn = (path: string): string[] =>
  [...path.matchAll(/(\w+)\[\]/g)].map(([, name]) => name);

/** Returns the axes of a quantity whose arrays of structures are its time slices and its series. */
export function axesOf(path: string, own: DataAxis[]): AxisUse[] {
  const leading = arraysIn(path).map((_, i) => (i === 0 && slicesOf(path) ? 'time' : 'series'));
  return [...leading, ...own];
}

export function itemAt(
  entry: DataEntry,
  variable: SignalPart,
  path: string,
  axes: AxisUse[],
): SignalItem | undefined {
  const source = entry.source(path);
  return source && { variable, source: source.path, axes };
}

/**
 * Tells whether the time of an IDS is better than a quantity's own, at `ownPath`. A signal's own
 * times are believed if every member has them, since many files claim a shared time wrongly.
 */
export function prefersSharedTime(entry: DataEntry, ownPath: string): boolean {
  const [ids] = ownPath.split('/');
  const isHomogeneous = entry.number(`${ids}/ids_properties/homogeneous_time`) === 1;
  if (slicesOf(ownPath)) return isHomogeneous || !!entry.values(ownPath)?.some(Number.isNaN);
  const own = isHomogeneous ? entry.stored(ownPath) : undefined;
  if (!own?.shape.length) return isHomogeneous;
  // Two samples of each member show whether its times were written.
  const starts = valuesOf({ ...own, shape: own.shape.with(-1, Math.min(2, own.shape.at(-1)!)) });
  return !starts || starts.some(Number.isNaN) || starts.every((time) => time === 0);
}

/** Returns the candidates for the time of a quantity, which are that of its IDS and its own. */
export function timesOf(entry: DataEntry, path: string): (SignalItem | undefined)[] {
  const [ids] = path.split('/');
  const slices = slicesOf(path);
  const ownPath = slices ? `${slices}/time` : path.replace(/\w+$/, 'time');
  const own = itemAt(entry, 'time', ownPath, axesOf(ownPath, slices ? [] : ['time']));
  const shared = itemAt(entry, 'time', `${ids}/time`, ['time']);
  if (!own || !shared) return [own ?? shared];
  return prefersSharedTime(entry, ownPath) ? [shared, own] : [own, shared];
}

function seriesNames(entry: DataEntry, path: string, count: number): string[] {
  const members = path.slice(0, path.lastIndexOf('[]') + 2);
  const names = ['label', 'name', 'identifier', 'method_name']
    .map((node) => entry.texts(`${members}/${node}`).slice(0, count))
    .find((texts) => texts.some(Boolean));
  const stem = arraysIn(path).at(-1);
  const remark = path.endsWith('_thermal') ? ' (thermal)' : '';
  return Array.from({ length: Math.min(count, MAX_SERIES) }, (_, i) => {
    const name = names?.[i] || (count > 1 ? `${stem} ${i + 1}` : stem);
    return `${name}${remark}`.slice(0, MAX_LABEL_LENGTH);
  });
}

/** Returns the rows to draw, or undefined for all of them. */
function rowsOf(entry: DataEntry, path: string, count: number): number[] | undefined {
  if (!path.includes('/flux_loop[]')) return undefined;
  const types = valuesOf(entry.stored('magnetics/flux_loop[]/type/index'));
  if (!types?.some((type) => OTHER_LOOP_TYPES.includes(type))) return undefined;
  const rows = Array.from({ length: Math.min(count, MAX_SERIES) }, (_, row) => row);
  return rows.filter((row) => !OTHER_LOOP_TYPES.includes(types[row]));
}

function errorBarsOf(entry: DataEntry, path: string, axes: AxisUse[]): SignalItem[] {
  const [values, upper, lower] = ['', '_error_upper', '_error_lower'].map((ending) =>
    entry.source(path + ending),
  );
  if (!values || !upper) return [];
  const fit = [upper, lower ?? upper].every(({ shape }) => shape.join() === values.shape.join());
  const kind = fit ? kindOfErrors(values, upper, lower) : undefined;
  if (!kind) return [];
  const ending = kind === 'bounds' ? '_length' : '';
  return [
    itemAt(entry, 'errorAbove', `${path}_error_upper${ending}`, axes),
    itemAt(entry, 'errorBelow', `${path}_error_lower${ending}`, axes),
  ].filter((item) => item !== undefined);
}

/** Returns the item of a quantity's values, with the names of its series, and then its error bars. */
export function valuesWithErrors(entry: DataEntry, path: string, axes: AxisUse[]): SignalItem[] {
  const source = entry.source(path);
  if (!source) return [];
  const count = source.shape[axes.indexOf('series')];
  const name = path.replace(/(\/on_common_time)?\/(data|value)$/, '').replace(/^.*\//, '');
  const remark = PARALLEL_PARTS.includes(name) ? ' (parallel)' : '';
  const values: SignalItem = {
    variable: 'value',
    source: source.path,
    axes,
    series_names: count === undefined ? [name + remark] : seriesNames(entry, path, count),
    rows: count === undefined ? undefined : rowsOf(entry, path, count),
  };
  return [values, ...errorBarsOf(entry, path, axes)];
}
