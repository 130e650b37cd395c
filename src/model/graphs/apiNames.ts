/**
 * Translates between our names for a graph's variables and axes, and those that the API and stored
 * mappings use.
 *
 *   time → x    radial → extra_dimension    r → extra_dimension1    z → extra_dimension2    value → y
 *
 * The R and Z of a curve or of points are the exception: they are y1 and y2.
 */
import type { AxisNote, GraphArrays } from './arrays.ts';
import { isGeometry, mainOf, type DataAxis, type GraphKind, type GraphVariable } from './kinds.ts';
import type { AxisRole } from './mapping.ts';
import type { GraphTemplate, Variable } from './template.ts';

export const API_NAMES = {
  time: 'x',
  radial: 'extra_dimension',
  r: 'extra_dimension1',
  z: 'extra_dimension2',
  value: 'y',
  series: 'series',
  point: 'point',
} as const satisfies Record<DataAxis | GraphVariable, AxisRole | Variable>;

export const API_GEOMETRY_NAMES = { r: 'y1', z: 'y2' } as const;

export const apiAxes = (axes: DataAxis[]): AxisRole[] => axes.map((axis) => API_NAMES[axis]);

export function apiVariable(kind: GraphKind, variable: GraphVariable): Variable {
  const isPosition = isGeometry(kind) && (variable === 'r' || variable === 'z');
  return isPosition ? API_GEOMETRY_NAMES[variable] : API_NAMES[variable];
}

export const mainVariable = (kind: GraphKind): Variable => apiVariable(kind, mainOf(kind));

/** A template keeps the labels of R and Z in the same fields for every kind of graph. */
export const templateLabel = (graph: GraphTemplate, variable: GraphVariable): string =>
  graph[`${API_NAMES[variable]}_label`] ?? '';

type TemplateLabels = Pick<GraphTemplate, `${(typeof API_NAMES)[GraphVariable]}_label`>;

/** The label fields of a template. Curves and points have no value, so `y_label` repeats their Z. */
export function templateLabels(labels: Partial<Record<GraphVariable, string>>): TemplateLabels {
  return {
    x_label: labels.time ?? null,
    y_label: ('value' in labels ? labels.value : labels.z) ?? null,
    extra_dimension_label: labels.radial ?? null,
    extra_dimension1_label: labels.r ?? null,
    extra_dimension2_label: labels.z ?? null,
  };
}

/** The unit and the label that one file gives to each variable of a graph. */
export type AxisNotes = Partial<Record<GraphVariable, AxisNote>>;

export function axisNotesOf(kind: GraphKind, { axes }: GraphArrays): AxisNotes {
  const noteOf = (variable: GraphVariable): AxisNote | undefined =>
    axes[apiVariable(kind, variable)];
  return {
    time: noteOf('time'),
    radial: noteOf('radial'),
    r: noteOf('r'),
    z: noteOf('z'),
    value: noteOf('value'),
  };
}
