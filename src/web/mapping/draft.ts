/** The editor holds a mapping as one entry for each signal, with all of that signal's variables. */
import {
  API_GEOMETRY_NAMES,
  API_NAMES,
  apiAxes,
  mainVariable,
} from '../../model/graphs/apiNames.ts';
import { GRAPH_KINDS, isGeometry, isMap, type GraphType } from '../../model/graphs/kinds.ts';
import type { Axis, DraftItem, MappingItem, AxisRole } from '../../model/graphs/mapping.ts';
import { itemOfSignal, itemsBySlot, type Slot } from '../../model/graphs/signals.ts';
import type { Variable } from '../../model/graphs/template.ts';

export interface EditedItem extends DraftItem {
  /** The user picked this source, so what the file suggests never replaces it. */
  byHand?: boolean;
}

export type Signal = Partial<Record<Slot, EditedItem>>;

const COORDINATE_SLOTS: string[] = apiAxes(['time', 'radial', 'r', 'z']);
const VALUE = API_NAMES.value;
const { r: POINT_R, z: POINT_Z } = API_GEOMETRY_NAMES;

/** The slot of a signal's values, whose axes all its other variables must fit. */
export const mainSlot = (type: GraphType): Variable => mainVariable(GRAPH_KINDS[type]);

/** The item that holds a signal's values, whichever kind of graph it was made for. */
export const mainItem = (signal: Signal): EditedItem | undefined =>
  signal[VALUE] ?? signal[POINT_R];

export const isCoordinate = (slot: Slot): slot is Slot & AxisRole =>
  COORDINATE_SLOTS.includes(slot);

export const slotsOf = (signal: Signal): Slot[] => Object.keys(signal) as Slot[];

export function toSignals(items: EditedItem[]): Signal[] {
  const lists = [...itemsBySlot(items)];
  const count = Math.max(1, ...lists.map(([, { length }]) => length));
  return Array.from({ length: count }, (_, index) =>
    Object.fromEntries(
      lists.flatMap(([slot, list]) => {
        const item = itemOfSignal(list, index);
        return item ? [[slot, item]] : [];
      }),
    ),
  );
}

const isBlank = (signal: Signal): boolean => !mainItem(signal) && !signal[POINT_Z];

/**
 * Turns signals back into a mapping's items. A coordinate that all signals share is sent once, and
 * an item that only some have states its signal.
 */
export function toItems(all: Signal[]): DraftItem[] {
  const signals = all.every(isBlank) ? all.slice(0, 1) : all.filter((signal) => !isBlank(signal));
  return [...new Set(signals.flatMap(slotsOf))].flatMap((slot) => {
    const isInAll = signals.every((signal) => signal[slot]);
    const items = signals.flatMap((signal, index): DraftItem[] => {
      if (!signal[slot]) return [];
      const { byHand: _byHand, signal: _signal, ...item } = signal[slot];
      return [isInAll ? item : { ...item, signal: index }];
    });
    const isShared = new Set(items.map((item) => JSON.stringify(item))).size === 1;
    return isShared && isCoordinate(slot) ? [items[0]] : items;
  });
}

/** Names the radial coordinate. A unit that was only assumed is left to follow from the new name. */
export function withCoordinate(signal: Signal, label: string): Signal {
  const item = signal[API_NAMES.radial];
  const unit =
    item?.unit_assumed || item?.source_unit === '1'
      ? { source_unit: undefined, unit_assumed: undefined }
      : {};
  return item
    ? { ...signal, [API_NAMES.radial]: { ...item, ...unit, label, byHand: true } }
    : signal;
}

export const withoutAxes = (signal: Signal): Signal =>
  Object.fromEntries(
    Object.entries(signal).map(([slot, item]) => [slot, { ...item, axes: undefined }]),
  );

/** Sets the axes of the values, in place of `before`. Those of the other variables follow from them. */
export function withAxes(signal: Signal, type: GraphType, before: Axis[], axes: Axis[]): Signal {
  const main = mainSlot(type);
  const hasSameRows = before.indexOf('series') === axes.indexOf('series');
  const item = { ...signal[main], variable: main, axes };
  const kept = hasSameRows ? item : { ...item, rows: undefined, series_names: undefined };
  return { ...withoutAxes(signal), [main]: kept };
}

/** Gives one axis a role. The axis that had it takes this one's old role. */
export function reassigned(axes: Axis[], index: number, role: Axis): Axis[] {
  return axes.map((axis, i) => {
    if (i === index) return role;
    return axis === role && typeof role !== 'number' ? axes[index] : axis;
  });
}

function exchange(signal: Signal, a: Variable, b: Variable): Signal {
  const { [a]: first, [b]: second, ...rest } = signal;
  return {
    ...rest,
    ...(second && { [a]: { ...second, variable: a } }),
    ...(first && { [b]: { ...first, variable: b } }),
  };
}

/** The two roles that a swap exchanges, if the values have two. */
export function swappable(type: GraphType, axes: Axis[]): AxisRole[] | undefined {
  if (isMap(GRAPH_KINDS[type])) return apiAxes(['r', 'z']);
  const roles = axes.filter((axis) => typeof axis !== 'number');
  return roles.length > 1 ? roles.slice(-2) : undefined;
}

/**
 * The signal after "Swap axes". Two axes exchange their roles, and if their lengths differ, their
 * coordinates go with them.
 */
export function swapped(
  signal: Signal,
  type: GraphType,
  checked: Partial<Record<Slot, Pick<MappingItem, 'axes'>>>,
  shape: number[],
): Signal {
  if (isGeometry(GRAPH_KINDS[type])) {
    const pinned = (slot: Slot): DraftItem | undefined =>
      signal[slot] && { ...signal[slot], axes: checked[slot]?.axes };
    return exchange(
      { ...signal, [POINT_R]: pinned(POINT_R), [POINT_Z]: pinned(POINT_Z) },
      POINT_R,
      POINT_Z,
    );
  }
  const axes = checked[VALUE]?.axes ?? [];
  const [a, b] = swappable(type, axes) ?? [];
  const next = withAxes(signal, type, axes, reassigned(axes, axes.indexOf(a), b));
  const isSquare = shape[axes.indexOf(a)] === shape[axes.indexOf(b)];
  const areCoordinates = ![a, b].some((role) => role === 'series' || role === 'point');
  return isSquare || !areCoordinates ? next : exchange(next, a as Variable, b as Variable);
}
