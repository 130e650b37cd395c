/** Works out what each axis of each source runs along, from lengths, scales, labels and meshes. */
import { apiAxes, mainVariable } from '../../model/graphs/apiNames.ts';
import { isCustom } from '../../model/graphs/catalogue.ts';
import { isGeometry, isMap, isProfile, kindOf } from '../../model/graphs/kinds.ts';
import type { Axis, MappingItem, AxisRole } from '../../model/graphs/mapping.ts';
import { nameIn, type Slot } from '../../model/graphs/signals.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { DataError } from '../errors.ts';
import { spanOf } from '../graphs/arrays.ts';
import { coordinateRoles } from '../graphs/signals.ts';
import { memoised } from '../memo.ts';
import { product } from '../slabs.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { readLine, type SourceArray } from '../sources/sourceArray.ts';
import { kindOfDimension } from './coordinates.ts';
import type { CoordinateKind } from './vocabulary.ts';
import { whyNoFit } from './whyNoFit.ts';

export type Group = Partial<Record<Slot, MappingItem>>;

export interface Arrangement {
  axes: Partial<Record<Slot, Axis[]>>;
  score: number;
  /** An axis is used for something other than the file says it is. */
  contradicted: boolean;
}

type Lengths = Map<AxisRole, number>;

/** What a coordinate may vary with, beside its own role. */
function movesWith(graph: GraphTemplate, role: AxisRole): AxisRole[] {
  if (role === 'x') return kindOf(graph).hasFrames ? [] : ['series'];
  if (role !== 'extra_dimension') return ['x'];
  return isProfile(kindOf(graph)) ? ['x', 'series'] : [];
}

const kindRoles: Partial<Record<CoordinateKind, AxisRole[]>> = {
  time: ['x'],
  r: ['extra_dimension1', 'extra_dimension', 'point'],
  z: ['extra_dimension2', 'extra_dimension', 'point'],
  series: ['series', 'extra_dimension', 'point'],
};

const weight = { scale: 16, label: 8, mesh: 4, order: 2, habit: 1 };

export const isOutline = ({ key }: GraphTemplate): boolean => ['TCL', 'TCV', 'TCC'].includes(key);

/** Every way to give distinct roles to the axes. An axis of length 1 is held at 0. */
function assignments(shape: number[], roles: AxisRole[]): Axis[][] {
  if (shape.length === 0) return [[]];
  const choices: Axis[] = shape[0] === 1 ? [0] : roles;
  return choices.flatMap((choice) =>
    assignments(
      shape.slice(1),
      roles.filter((role) => role !== choice),
    ).map((rest) => [choice, ...rest]),
  );
}

const rolesIn = (axes: Axis[]): AxisRole[] => axes.filter((axis) => typeof axis !== 'number');

function checkGiven(
  graph: GraphTemplate,
  { source, axes = [] }: MappingItem,
  shape: number[],
  roles: AxisRole[],
): Axis[] {
  const refuse = (why: string) => new DataError('invalid_mapping', `The axes of ${source} ${why}.`);
  if (axes.length !== shape.length)
    throw refuse(`number ${shape.length}, but ${axes.length} are given`);
  axes.forEach((axis, i) => {
    if (typeof axis === 'number' && axis >= shape[i])
      throw refuse(`have no index ${axis} along axis ${i}, of length ${shape[i]}`);
    if (typeof axis === 'number') return;
    if (!roles.includes(axis))
      throw refuse(`cannot run along ${nameIn(graph, axis)} in this graph`);
    if (axes.indexOf(axis) !== i) throw refuse(`run along ${nameIn(graph, axis)} twice`);
  });
  return axes;
}

/** How far a source varies along each axis, on three lines through it. */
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

/** The best ways to lay out one signal. More than one means that the file does not settle it. */
export function bestArrangements(
  file: OpenFile,
  graph: GraphTemplate,
  group: Group,
): Arrangement[] {
  const graphKind = kindOf(graph);
  const drawnRoles = apiAxes(graphKind.requiredAxes);
  const leadSlot = mainVariable(graphKind);
  const leadItem = group[leadSlot] as MappingItem;
  const lead = file.source(leadItem.source);
  const roles = apiAxes(graphKind.axes);
  const dimensions = lead.dimensions();
  const kinds = leadItem.axes
    ? []
    : dimensions.map((dimension) => kindOfDimension(file, dimension));
  const others = Object.entries(group).filter(([slot]) => slot !== leadSlot) as [
    Slot,
    MappingItem,
  ][];
  const variationOf = memoised(variation);
  const holdsPairs = isGeometry(graphKind) && group.y2?.source === leadItem.source;

  function leadOptions(): Axis[][] {
    if (leadItem.axes) return [checkGiven(graph, leadItem, lead.shape, roles)];
    if (!holdsPairs) return assignments(lead.shape, roles);
    const pairAxis = lead.shape.lastIndexOf(2);
    return pairAxis < 0 ? [] : assignments(lead.shape.with(pairAxis, 1), roles);
  }

  /** The best axes for another variable, given the lead's. */
  function fit(slot: Slot, item: MappingItem, leadAxes: Axis[], lengths: Lengths) {
    if (item.ramp) return { axes: [], score: 0 };
    const source = file.source(item.source);
    const own = coordinateRoles.find((role) => role === slot);
    if (!own && !item.axes && source.shape.join() === lead.shape.join()) {
      const isSecondOfPair = holdsPairs && slot === 'y2';
      const pairAxis = leadAxes.findLastIndex((axis, i) => axis === 0 && lead.shape[i] === 2);
      if (isSecondOfPair && pairAxis < 0) return undefined;
      return { axes: isSecondOfPair ? leadAxes.with(pairAxis, 1) : leadAxes, score: 0 };
    }
    const allowed = own ? [own, ...movesWith(graph, own)] : roles;
    const needed = (own ? [own] : roles).filter((role) => (lengths.get(role) ?? 1) > 1);
    const options = item.axes
      ? [checkGiven(graph, item, source.shape, allowed)]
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
        rolesIn(leadAxes)
          .filter((role) => used.includes(role))
          .join();
      if (!own || item.axes) return [{ axes, score: sameOrder ? weight.order : 0 }];
      // A mesh repeats its coordinate along the other axes.
      const spans = variationOf(source);
      const ownSpan = spans[axes.indexOf(own)] ?? 0;
      const held = axes.map((axis) =>
        typeof axis === 'number' || allowed.includes(axis) ? axis : 0,
      );
      if (held.some((axis, i) => axis === 0 && spans[i] > 1e-6 * ownSpan)) return [];
      const score =
        (sameOrder ? weight.order : 0) + (ownSpan === Math.max(...spans) ? weight.mesh : 0);
      return [{ axes: held, score }];
    });
    return scored.sort((a, b) => b.score - a.score).at(0);
  }

  function isDrawable(leadAxes: Axis[], lengths: Lengths): boolean {
    const isLong = (role: AxisRole): boolean => (lengths.get(role) ?? 1) > 1;
    if (!isCustom(graph) && coordinateRoles.some((role) => isLong(role) && !group[role]))
      return false;
    if (isMap(graphKind))
      return drawnRoles.slice(0, 2).every(isLong) && (!!leadItem.axes || drawnRoles.every(isLong));
    if (leadItem.axes || kinds[leadAxes.indexOf('series')] === 'series') return true;
    if (isLong('series') && !group.x && !isCustom(graph) && !isOutline(graph)) return false;
    return lengths.size === 0 || drawnRoles.every(isLong);
  }

  function arrange(leadAxes: Axis[]): Arrangement[] {
    const lengths: Lengths = new Map(
      rolesIn(leadAxes).map((role) => [role, lead.shape[leadAxes.indexOf(role)]]),
    );
    if (!isDrawable(leadAxes, lengths)) return [];
    const result: Arrangement = { axes: { [leadSlot]: leadAxes }, score: 0, contradicted: false };
    for (const [slot, item] of others) {
      const fitted = fit(slot, item, leadAxes, lengths);
      if (!fitted) return [];
      result.axes[slot] = fitted.axes;
      result.score += fitted.score;
    }
    kinds.forEach((kind, i) => {
      const role = leadAxes[i];
      if (typeof role === 'number') return;
      const { scale } = dimensions[i];
      if (scale && scale === group[role as Slot]?.source) result.score += weight.scale;
      else if (kind && (kindRoles[kind] ?? ['extra_dimension']).includes(role))
        result.score += weight.label;
      else if (kind && role !== 'series') result.contradicted = true;
    });
    const rows = lengths.get('series');
    if (rows && 8 * rows * rows > product([...lengths.values()])) result.score -= weight.habit;
    if (lengths.has('x') && !group.x) result.score -= 2 * weight.habit;
    return [result];
  }

  const found = leadOptions().flatMap(arrange);
  if (found.length === 0) {
    const why = whyNoFit(file, graph, group, { possible: roles, drawn: drawnRoles });
    throw new DataError('invalid_mapping', why);
  }
  const best = Math.max(...found.map(({ score }) => score));
  return found.filter(({ score }) => score === best);
}
