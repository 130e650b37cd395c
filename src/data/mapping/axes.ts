/** Works out what each axis of each source runs along, from lengths, scales, labels and meshes. */
import { isCustom } from '../../model/graphs/catalogue.ts';
import { isGeometry, isMap, isProfile, kindOf, type DataAxis } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { invalidMapping } from '../errors.ts';
import { spanOf } from '../graphs/arrays.ts';
import { memoised } from '../memo.ts';
import { product } from '../slabs.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { readLine, type SourceArray } from '../sources/sourceArray.ts';
import {
  axisName,
  coordinatesOf,
  isCoordinate,
  mainPart,
  type AxisUse,
  type SignalPart,
} from './apiItems.ts';
import { kindOfDimension } from './coordinates.ts';
import type { ByPart } from './signalItems.ts';
import type { CoordinateKind } from './vocabulary.ts';
import { whyNoFit, type UnarrangedSource } from './whyNoFit.ts';

/** One way to use the axes of all the sources of a signal. */
export interface Arrangement {
  axes: ByPart<AxisUse[]>;
  /** The score is higher the better the arrangement agrees with the file. */
  score: number;
  /** An axis is used for something other than what the file says it is. */
  contradicted: boolean;
}

type Lengths = Map<DataAxis, number>;

/** Returns the axes that a coordinate may vary along, apart from its own. */
function mayVaryAlong(graph: GraphTemplate, role: DataAxis): DataAxis[] {
  if (role === 'time') return kindOf(graph).hasFrames ? [] : ['series'];
  if (role !== 'radial') return ['time'];
  return isProfile(kindOf(graph)) ? ['time', 'series'] : [];
}

/** The axes that suit each kind of coordinate. A kind that is not listed is radial. */
const AXES_BY_KIND: Partial<Record<CoordinateKind, DataAxis[]>> = {
  time: ['time'],
  r: ['r', 'radial', 'point'],
  z: ['z', 'radial', 'point'],
  series: ['series', 'radial', 'point'],
};

/** Each kind of evidence adds this much to the score of an arrangement. */
const WEIGHTS = { scale: 16, label: 8, mesh: 4, order: 2, convention: 1 };

/** Tells whether a graph shows a part of the machine, which does not change with time. */
export const isMachineOutline = ({ key }: GraphTemplate): boolean =>
  ['TCL', 'TCV', 'TCC'].includes(key);

/** Lists every way to give distinct roles to the axes. An axis of length 1 is held at index 0. */
function assignments(shape: number[], roles: DataAxis[]): AxisUse[][] {
  if (shape.length === 0) return [[]];
  const choices: AxisUse[] = shape[0] === 1 ? [0] : roles;
  return choices.flatMap((choice) =>
    assignments(
      shape.slice(1),
      roles.filter((role) => role !== choice),
    ).map((rest) => [choice, ...rest]),
  );
}

const rolesIn = (axes: AxisUse[]): DataAxis[] => axes.filter((axis) => typeof axis !== 'number');

function checkGivenAxes(
  graph: GraphTemplate,
  { source, axes = [] }: UnarrangedSource,
  shape: number[],
  roles: DataAxis[],
): AxisUse[] {
  const refuse = (why: string) => invalidMapping(`The axes of ${source} ${why}.`);
  if (axes.length !== shape.length)
    throw refuse(`number ${shape.length}, but ${axes.length} are given`);
  axes.forEach((axis, i) => {
    if (typeof axis === 'number' && axis >= shape[i])
      throw refuse(`have no index ${axis} along axis ${i}, of length ${shape[i]}`);
    if (typeof axis === 'number') return;
    if (!roles.includes(axis))
      throw refuse(`cannot run along ${axisName(graph, axis)} in this graph`);
    if (axes.indexOf(axis) !== i) throw refuse(`run along ${axisName(graph, axis)} twice`);
  });
  return axes;
}

/** Measures how far a source varies along each axis, on three lines through it. */
function variation(source: SourceArray): number[] {
  return source.shape.map((_, axis) => {
    const spans = [0, 0.5, 1].map((share) => {
      const at = source.shape.map((length) => Math.floor((length - 1) * share));
      const [min, max] = spanOf(readLine(source, axis, at, 4096)) ?? [0, 0];
      return max - min;
    });
    return Math.max(...spans);
  });
}

/** Returns the best arrangements of one signal. There are several if the file does not settle it. */
export function bestArrangements(
  file: OpenFile,
  graph: GraphTemplate,
  parts: ByPart<UnarrangedSource>,
): Arrangement[] {
  const graphKind = kindOf(graph);
  const { axes: roles, requiredAxes } = graphKind;
  const mainName = mainPart(graph);
  const mainItem = parts[mainName] as UnarrangedSource;
  const main = file.source(mainItem.source);
  const dimensions = main.dimensions();
  const kinds = mainItem.axes
    ? []
    : dimensions.map((dimension) => kindOfDimension(file, dimension));
  const others = Object.entries(parts).filter(([part]) => part !== mainName) as [
    SignalPart,
    UnarrangedSource,
  ][];
  const variationOf = memoised(variation);
  // The R and Z of a curve may lie in one array, along an axis of length 2.
  const holdsPairs = isGeometry(graphKind) && parts.z?.source === mainItem.source;

  function mainOptions(): AxisUse[][] {
    if (mainItem.axes) return [checkGivenAxes(graph, mainItem, main.shape, roles)];
    if (!holdsPairs) return assignments(main.shape, roles);
    const pairAxis = main.shape.lastIndexOf(2);
    return pairAxis < 0 ? [] : assignments(main.shape.with(pairAxis, 1), roles);
  }

  /** Finds the best axes for another part of the signal, given those of the main part. */
  function fit(part: SignalPart, item: UnarrangedSource, mainAxes: AxisUse[], lengths: Lengths) {
    if (item.ramp) return { axes: [], score: 0 };
    const source = file.source(item.source);
    const coordinate = isCoordinate(graph, part) ? part : undefined;
    if (!coordinate && !item.axes && source.shape.join() === main.shape.join()) {
      const isSecondOfPair = holdsPairs && part === 'z';
      const pairAxis = mainAxes.findLastIndex((axis, i) => axis === 0 && main.shape[i] === 2);
      if (isSecondOfPair && pairAxis < 0) return undefined;
      return { axes: isSecondOfPair ? mainAxes.with(pairAxis, 1) : mainAxes, score: 0 };
    }
    const allowed = coordinate ? [coordinate, ...mayVaryAlong(graph, coordinate)] : roles;
    const needed = (coordinate ? [coordinate] : roles).filter(
      (role) => (lengths.get(role) ?? 1) > 1,
    );
    const options = item.axes
      ? [checkGivenAxes(graph, item, source.shape, allowed)]
      : assignments(source.shape, roles);
    const scored = options.flatMap((axes) => {
      const agrees = axes.every(
        (axis, i) => typeof axis === 'number' || source.shape[i] === (lengths.get(axis) ?? 1),
      );
      if (!agrees || !needed.every((role) => axes.includes(role))) return [];
      const used = rolesIn(axes);
      if (used.length < 2 && used.every((role) => allowed.includes(role)))
        return [{ axes, score: 0 }];
      const sameOrder =
        used.join() ===
        rolesIn(mainAxes)
          .filter((role) => used.includes(role))
          .join();
      if (!coordinate || item.axes) return [{ axes, score: sameOrder ? WEIGHTS.order : 0 }];
      // A mesh repeats its coordinate along the other axes.
      const spans = variationOf(source);
      const ownSpan = spans[axes.indexOf(coordinate)] ?? 0;
      const held = axes.map((axis) =>
        typeof axis === 'number' || allowed.includes(axis) ? axis : 0,
      );
      if (held.some((axis, i) => axis === 0 && spans[i] > 1e-6 * ownSpan)) return [];
      const score =
        (sameOrder ? WEIGHTS.order : 0) + (ownSpan === Math.max(...spans) ? WEIGHTS.mesh : 0);
      return [{ axes: held, score }];
    });
    return scored.sort((a, b) => b.score - a.score).at(0);
  }

  function isDrawable(mainAxes: AxisUse[], lengths: Lengths): boolean {
    const isLong = (role: DataAxis): boolean => (lengths.get(role) ?? 1) > 1;
    if (!isCustom(graph) && coordinatesOf(graph).some((role) => isLong(role) && !parts[role]))
      return false;
    if (isMap(graphKind))
      return (
        requiredAxes.slice(0, 2).every(isLong) && (!!mainItem.axes || requiredAxes.every(isLong))
      );
    if (mainItem.axes || kinds[mainAxes.indexOf('series')] === 'series') return true;
    if (isLong('series') && !parts.time && !isCustom(graph) && !isMachineOutline(graph))
      return false;
    return lengths.size === 0 || requiredAxes.every(isLong);
  }

  function arrange(mainAxes: AxisUse[]): Arrangement[] {
    const lengths: Lengths = new Map(
      rolesIn(mainAxes).map((role) => [role, main.shape[mainAxes.indexOf(role)]]),
    );
    if (!isDrawable(mainAxes, lengths)) return [];
    const result: Arrangement = { axes: { [mainName]: mainAxes }, score: 0, contradicted: false };
    for (const [part, item] of others) {
      const fitted = fit(part, item, mainAxes, lengths);
      if (!fitted) return [];
      result.axes[part] = fitted.axes;
      result.score += fitted.score;
    }
    kinds.forEach((kind, i) => {
      const role = mainAxes[i];
      if (typeof role === 'number') return;
      const { scale } = dimensions[i];
      if (scale && scale === parts[role as SignalPart]?.source) result.score += WEIGHTS.scale;
      else if (kind && (AXES_BY_KIND[kind] ?? ['radial']).includes(role))
        result.score += WEIGHTS.label;
      else if (kind && role !== 'series') result.contradicted = true;
    });
    const rows = lengths.get('series');
    // A family usually has far fewer rows than each row has samples.
    if (rows && 8 * rows * rows > product([...lengths.values()]))
      result.score -= WEIGHTS.convention;
    if (lengths.has('time') && !parts.time) result.score -= 2 * WEIGHTS.convention;
    return [result];
  }

  const found = mainOptions().flatMap(arrange);
  if (found.length === 0) throw invalidMapping(whyNoFit(file, graph, parts));
  const best = Math.max(...found.map(({ score }) => score));
  return found.filter(({ score }) => score === best);
}
