/**
 * Translates mapping items at the edge of the API. Layouts, the arranging of axes and the reading
 * of graphs say time, radial, r and z, while requests and stored mappings use the API's names.
 */
import { API_NAMES, apiVariable } from '../../model/graphs/apiNames.ts';
import {
  kindOf,
  mainOf,
  variablesOf,
  type Coordinate,
  type DataAxis,
  type GraphVariable,
} from '../../model/graphs/kinds.ts';
import type { Axis, AxisRole, DraftItem } from '../../model/graphs/mapping.ts';
import { nameIn, type Slot } from '../../model/graphs/signals.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';

/** One array of a signal. An error bar that is the same on both sides has only `errorAbove`. */
export type SignalPart = GraphVariable | 'errorAbove' | 'errorBelow';

/** What an axis of a source runs along, or the one index at which it is held. */
export type AxisUse = DataAxis | number;

/** A source as one part of a signal. The axes and the unit that it leaves out come from the file. */
export interface SignalItem extends Omit<DraftItem, 'variable' | 'source' | 'axes' | 'side'> {
  variable: SignalPart;
  source: string;
  axes?: AxisUse[];
}

const ERROR_SLOTS = { errorAbove: 'y_err', errorBelow: 'y_err_below' } as const;

const AXES_BY_ROLE = Object.fromEntries(
  Object.entries(API_NAMES).map(([name, role]) => [role, name]),
) as Record<AxisRole, DataAxis>;

export const isErrorBar = (part: SignalPart): part is keyof typeof ERROR_SLOTS =>
  part in ERROR_SLOTS;

export const axesFromApi = (axes: Axis[]): AxisUse[] =>
  axes.map((axis) => (typeof axis === 'number' ? axis : AXES_BY_ROLE[axis]));

export const axesToApi = (axes: AxisUse[]): Axis[] =>
  axes.map((axis) => (typeof axis === 'number' ? axis : API_NAMES[axis]));

export const slotOfPart = (graph: GraphTemplate, part: SignalPart): Slot =>
  isErrorBar(part) ? ERROR_SLOTS[part] : apiVariable(kindOf(graph), part);

/** Returns undefined for a slot that this graph does not have. */
export function partOfSlot(graph: GraphTemplate, slot: Slot): SignalPart | undefined {
  const parts: SignalPart[] = [...variablesOf(kindOf(graph)), 'errorAbove', 'errorBelow'];
  return parts.find((part) => slotOfPart(graph, part) === slot);
}

/** Returns the part whose axes set the lengths that all others must have. */
export const mainPart = (graph: GraphTemplate): GraphVariable => mainOf(kindOf(graph));

/** Tells whether the values run along this part. The R and Z of a curve are not such coordinates. */
export const isCoordinate = (graph: GraphTemplate, part: string | undefined): part is Coordinate =>
  part !== 'series' && part !== 'point' && kindOf(graph).axes.some((axis) => axis === part);

export const coordinatesOf = (graph: GraphTemplate): Coordinate[] =>
  variablesOf(kindOf(graph)).filter((variable) => isCoordinate(graph, variable));

/** Returns the name that the editor shows for a part. */
export const partName = (graph: GraphTemplate, part: SignalPart): string =>
  nameIn(graph, slotOfPart(graph, part));

/** Returns the name that the editor shows for an axis. */
export const axisName = (graph: GraphTemplate, axis: DataAxis): string =>
  nameIn(graph, API_NAMES[axis]);

export function toDraft(graph: GraphTemplate, items: SignalItem[]): DraftItem[] {
  return items.map(({ variable: part, ...item }) => {
    const variable: Variable = isErrorBar(part) ? 'y_err' : apiVariable(kindOf(graph), part);
    const side = part === 'errorBelow' ? 'below' : undefined;
    return { variable, ...item, axes: item.axes && axesToApi(item.axes), side };
  });
}
