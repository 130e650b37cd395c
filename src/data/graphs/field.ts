/** A mapped variable: a source with its axes named and its values in the graph's unit. */
import { isCustom } from '../../model/graphs/catalogue.ts';
import type { AxisRole, MappingItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import { conversion, convertInPlace, standardUnit, unchanged } from '../../model/units/convert.ts';
import { DataError } from '../errors.ts';
import { gatherStrided, stridesOf } from '../slabs.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { readAll, sourceInMemory, type SourceArray } from '../sources/sourceArray.ts';

export type Window = Partial<Record<AxisRole, [start: number, count: number]>>;

export interface Field {
  /** The values are computed from a start and a step. */
  isEven?: boolean;
  /** Undefined for a role that the values do not depend on. */
  length(role: AxisRole): number | undefined;
  /** Values with their axes in `order`, less the roles that the field lacks. */
  read(order: AxisRole[], window?: Window): Float64Array;
}

/** Normalised radii and fluxes, and R, are different coordinates: each keeps its own unit. */
const isOpen = (graph: GraphTemplate, variable: Variable): boolean =>
  variable === 'extra_dimension' && !isCustom(graph);

/** The unit that the template gives a variable. An error has that of its value. */
export function templateUnit(graph: GraphTemplate, variable: Variable): string {
  const measured = variable.replace('_err', '');
  return graph.variables.find((entry) => entry.variable === measured)?.unit ?? '';
}

/** The unit in which a variable is served. */
export function servedUnit(graph: GraphTemplate, variable: Variable, sourceUnit: string): string {
  // A scan of static equilibria has step numbers where other files have times.
  if (variable === 'x' && sourceUnit === 'step') return sourceUnit;
  const unit = templateUnit(graph, variable);
  return unit === '' || isOpen(graph, variable) ? standardUnit(sourceUnit) : unit;
}

export function fieldOf(
  source: SourceArray,
  item: MappingItem,
  unit: string,
  mask?: SourceArray,
): Field {
  const axes = item.axes ?? [];
  const change = conversion(item.source_unit, unit);
  if (!change) {
    throw new DataError('invalid_mapping', `${item.source_unit} cannot be converted to ${unit}.`);
  }
  return {
    length: (role) => source.shape[axes.indexOf(role)],
    read(order, window = {}) {
      const ranges = axes.map((axis, i) =>
        typeof axis === 'number' ? [axis, 1] : (window[axis] ?? [0, source.shape[i]]),
      );
      const slab = { start: ranges.map(([at]) => at), count: ranges.map(([, count]) => count) };
      const values = convertInPlace(source.read(slab), change);
      mask?.read(slab).forEach((flag, i) => {
        if ((flag === 0) !== (item.mask?.keep === 'zero')) values[i] = NaN;
      });
      const moved = order.map((role) => axes.indexOf(role)).filter((i) => slab.count[i] > 1);
      if (moved.every((axis, i) => i === 0 || axis > moved[i - 1])) return values;
      const strides = stridesOf(slab.count);
      return gatherStrided(
        values,
        0,
        moved.map((axis) => slab.count[axis]),
        moved.map((axis) => strides[axis]),
      );
    },
  };
}

/** `at(i)` along one role. */
export function evenField(role: AxisRole, length: number, at: (index: number) => number): Field {
  return {
    isEven: true,
    length: (asked) => (asked === role ? length : undefined),
    read(_order, window = {}) {
      const [start, count] = window[role] ?? [0, length];
      const values = new Float64Array(count);
      for (let i = 0; i < count; i++) values[i] = at(start + i);
      return values;
    },
  };
}

/** An axis that the file gives as a start and a step, a rate, an end or a span. */
export function rampField(file: OpenFile, item: MappingItem, unit: string, length: number): Field {
  const role = item.variable as AxisRole;
  const { given, start: startPath } = item.ramp ?? {};
  const scalar = (source: SourceArray, from: string, to: string): number =>
    convertInPlace(readAll(source), conversion(from, to) ?? unchanged)[0];
  const isRate = given === 'rate';
  const value = scalar(file.source(item.source), item.source_unit, isRate ? 's^-1' : unit);
  const first = startPath ? file.source(startPath) : sourceInMemory('', Float64Array.of(0), []);
  const start = scalar(first, first.unit()?.text ?? (isRate ? unit : item.source_unit), unit);
  const span = given === 'end' ? value - start : value;
  if (!Number.isFinite(start + span) || span === 0) {
    throw new DataError('invalid_mapping', `${item.source} gives an axis of no length.`);
  }
  if (given === 'step') return evenField(role, length, (i) => start + i * value);
  if (isRate) return evenField(role, length, (i) => start + i / value);
  const from = given === 'centred_span' ? start - span / 2 : start;
  return evenField(role, length, (i) => from + (span * i) / Math.max(1, length - 1));
}
