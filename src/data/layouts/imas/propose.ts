/** Maps the Data Dictionary to the catalogue, in any encoding. */
import type { DataAxis } from '../../../model/graphs/kinds.ts';
import { attempt, DataError } from '../../errors.ts';
import { spanOf } from '../../graphs/arrays.ts';
import { MAX_SERIES } from '../../limits.ts';
import type { AxisUse, SignalItem, SignalPart } from '../../mapping/apiItems.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import { readAll, readFirst, sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import { outlinePath } from './conductors.ts';
import {
  CONDUCTORS,
  CURVES,
  MAP_ROOT,
  MAPS,
  PROFILES,
  RADIAL_COORDINATES,
  TRACES,
} from './dictionary.ts';
import { labelsAt, type Encoding } from './encoding.ts';

/** Arrays up to this size are read, since files hold many that were allocated and never filled. */
const MAX_CHECKED_VALUES = 2 ** 18;
/** The Dictionary's index for a grid that is rectangular in R and Z. */
const RECTANGULAR_GRID = 1;

const arraysIn = (path: string): string[] =>
  [...path.matchAll(/(\w+)\[\]/g)].map(([, name]) => name);
const slicesOf = (path: string): string | undefined =>
  /^\w+\/(time_slice|profiles_1d)\[\]/.exec(path)?.[0];

export function* proposeFromDictionary(
  file: OpenFile,
  encoding: Encoding,
  only?: string,
): Iterable<Proposal> {
  const wanted = <Paths>(table: Record<string, Paths>): [string, Paths][] =>
    Object.entries(table).filter(([graph]) => !only || graph === only);
  const valuesOf = (source: SourceArray | undefined): Float64Array | undefined => {
    const values =
      source && sizeOf(source) <= MAX_CHECKED_VALUES ? attempt(() => readAll(source)) : undefined;
    return values instanceof DataError ? undefined : values;
  };
  /** Returns the source at a Dictionary path, unless all its values are known to be missing. */
  const filled = (path: string): SourceArray | undefined => {
    const source = file.usable(encoding.pathOf(path, file));
    if (source && Number.isFinite(attempt(() => readFirst(source)))) return source;
    const values = valuesOf(source);
    return values && !spanOf(values) ? undefined : source;
  };

  /**
   * @param own The axes of the quantity itself, which follow those of the arrays of structures.
   * @param structureAxes The use of each array of structures that is neither time nor a series.
   */
  function item(
    variable: SignalPart,
    path: string,
    own: DataAxis[],
    structureAxes: Record<string, AxisUse> = {},
  ): SignalItem | undefined {
    const source = filled(path);
    const leading = arraysIn(path).map(
      (name, i): AxisUse => structureAxes[name] ?? (i === 0 && slicesOf(path) ? 'time' : 'series'),
    );
    return source && { variable, source: source.path, axes: [...leading, ...own] };
  }

  /** Returns the candidates for the time of a quantity, which are that of its IDS and its own. */
  function times(
    path: string,
    structureAxes: Record<string, AxisUse> = {},
  ): (SignalItem | undefined)[] {
    const [ids] = path.split('/');
    const slices = slicesOf(path);
    const shared = item('time', `${ids}/time`, ['time']);
    const own = slices
      ? item('time', `${slices}/time`, [])
      : item('time', path.replace(/\w+$/, 'time'), ['time'], structureAxes);
    // Channels that make one profile must share their times, which is checked when no axes are given.
    if (own?.axes?.includes('radial')) delete own.axes;
    const mode = file.number(encoding.pathOf(`${ids}/ids_properties/homogeneous_time`, file));
    const found = (mode === 1 ? [shared, own] : [own, shared]).filter((time) => time !== undefined);
    return found.length > 0 ? found : [undefined];
  }

  /** Returns the item of a quantity's values, with the names of its series, and its error bars. */
  function values(
    path: string,
    own: DataAxis[],
    structureAxes: Record<string, AxisUse> = {},
  ): SignalItem[] {
    const y = item('value', path, own, structureAxes);
    if (!y) return [];
    const axis = y.axes?.indexOf('series') ?? -1;
    if (axis >= 0) {
      const members = path.slice(0, path.lastIndexOf('[]') + 2);
      const count = file.source(y.source).shape[axis];
      const names = ['label', 'name', 'identifier', 'method_name']
        .map((name) => labelsAt(file, encoding.pathOf(`${members}/${name}`, file)).slice(0, count))
        .find((labels) => labels.some(Boolean));
      const stem = arraysIn(path).at(-1);
      y.series_names = Array.from(
        { length: Math.min(count, MAX_SERIES) },
        (_, i) => names?.[i]?.slice(0, 200) || (count > 1 ? `${stem} ${i + 1}` : `${stem}`),
      );
    } else
      y.series_names = [
        path
          .replace(/\/(data|value)$/, '')
          .split('/')
          .at(-1) as string,
      ];
    const errorBar = (side: string): SignalItem | undefined => {
      const error = item(
        side === 'upper' ? 'errorAbove' : 'errorBelow',
        `${path}_error_${side}`,
        own,
        structureAxes,
      );
      const fits =
        error && file.source(error.source).shape.join() === file.source(y.source).shape.join();
      return fits ? error : undefined;
    };
    const upper = errorBar('upper');
    const lower = errorBar('lower');
    return [y, ...(upper ? [upper] : []), ...(upper && lower ? [lower] : [])];
  }

  function* withTimes(
    graph: string,
    path: string,
    items: (SignalItem | undefined)[],
    structureAxes?: Record<string, AxisUse>,
  ): Iterable<Proposal> {
    if (items.length === 0 || items.includes(undefined)) return;
    for (const time of times(path, structureAxes)) {
      yield { graph, items: [time, ...items].filter((part) => part !== undefined) };
    }
  }

  for (const [graph, paths] of wanted(TRACES)) {
    for (const path of paths)
      yield* withTimes(graph, path, values(path, slicesOf(path) ? [] : ['time']));
  }

  for (const [graph, paths] of wanted(PROFILES)) {
    for (const path of paths) {
      const hasSlices = slicesOf(path) !== undefined;
      const structureAxes: Record<string, AxisUse> = { channel: 'radial' };
      const y = values(path, [hasSlices ? 'radial' : 'time'], structureAxes);
      for (const [start, coordinate, label] of y.length > 0 ? RADIAL_COORDINATES : []) {
        if (!path.startsWith(start) || coordinate === path) continue;
        const [min, max] = spanOf(valuesOf(filled(coordinate)) ?? Float64Array.of(0, 1)) ?? [0, 0];
        const radius = item('radial', coordinate, hasSlices ? ['radial'] : [], structureAxes);
        if (radius && max > min)
          yield* withTimes(graph, path, [...y, { ...radius, label }], structureAxes);
      }
    }
  }

  // A slice may hold several grids; only a rectangular one has R and Z for its dimensions.
  const gridTypes = wanted(MAPS).length > 0 ? filled(`${MAP_ROOT}/grid_type/index`) : undefined;
  const grids = gridTypes?.shape[1] ?? 1;
  const found = gridTypes ? (valuesOf(gridTypes)?.indexOf(RECTANGULAR_GRID) ?? -1) : 0;
  const structureAxes = { profiles_2d: found % grids };
  const own = encoding.mapAxes.map((name): DataAxis => (name === 'R' ? 'r' : 'z'));
  for (const [graph, names] of found < 0 ? [] : wanted(MAPS)) {
    for (const name of names) {
      const y = item('value', `${MAP_ROOT}/${name}`, own, structureAxes);
      yield* withTimes(graph, MAP_ROOT, [
        y && { ...y, series_names: [name] },
        item('r', `${MAP_ROOT}/grid/dim1`, ['r'], structureAxes),
        item('z', `${MAP_ROOT}/grid/dim2`, ['z'], structureAxes),
      ]);
    }
  }

  for (const [graph, paths] of wanted(CURVES)) {
    for (const path of paths) {
      const choice = { x_point: graph === 'XP2PE' ? 1 : 0, description_2d: 0 };
      const isPoint = /^(MCE|XP)/.test(graph);
      const r = item('r', `${path}/r`, isPoint ? [] : ['point'], choice);
      const z = item('z', `${path}/z`, isPoint ? [] : ['point'], choice);
      if (!r || !z) continue;
      r.series_names = [
        /boundary\/x_point|x_point|magnetic_axis|limiter|vessel|boundary/
          .exec(path)?.[0]
          .split('/')
          .at(-1) ?? graph,
      ];
      if (slicesOf(path)) yield* withTimes(graph, path, [r, z]);
      else yield { graph, items: [r, z] };
    }
  }

  for (const [graph, structure] of wanted(CONDUCTORS)) {
    yield {
      graph,
      items: [
        {
          variable: 'r',
          source: outlinePath(structure, 'r'),
          series_names: [structure.split('/')[0]],
        },
        { variable: 'z', source: outlinePath(structure, 'z') },
      ],
    };
  }
}
