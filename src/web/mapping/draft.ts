/** A mapping as the editor holds it: one entry for each signal, with all of its variables. */
import type { Axis, DraftItem, MappingItem, Role } from '../../model/graphs/mapping.ts';
import type { GraphType, Variable } from '../../model/graphs/template.ts';

export type Slot = Variable | 'y_err_below';
export type Signal = Partial<Record<Slot, DraftItem>>;

export const isCurve = (type: GraphType): boolean => type === 'PB' || type === 'XY';
export const leadOf = (type: GraphType): Variable => (isCurve(type) ? 'y1' : 'y');

export function toSignals(items: DraftItem[]): Signal[] {
  const lists = new Map<Slot, DraftItem[]>();
  for (const item of items) {
    const slot = item.side ? 'y_err_below' : item.variable;
    lists.set(slot, [...(lists.get(slot) ?? []), item]);
  }
  const count = Math.max(1, ...[...lists.values()].map(({ length }) => length));
  return Array.from({ length: count }, (_, i) =>
    Object.fromEntries([...lists].map(([slot, list]) => [slot, list[i] ?? list[0]])),
  );
}

const isBlank = (signal: Signal): boolean => !signal.y && !signal.y1 && !signal.y2;

/** A coordinate that all signals share is sent once, and error bars only if all have them. */
export function toItems(all: Signal[]): DraftItem[] {
  const signals = all.every(isBlank) ? all.slice(0, 1) : all.filter((signal) => !isBlank(signal));
  const slots = new Set(signals.flatMap((signal) => Object.keys(signal) as Slot[]));
  return [...slots].flatMap((slot) => {
    const items = signals.flatMap((signal) => signal[slot] ?? []);
    if (slot.startsWith('y_err')) return items.length === signals.length ? items : [];
    const isShared = new Set(items.map((item) => JSON.stringify(item))).size === 1;
    return isShared && !slot.startsWith('y') ? [items[0]] : items;
  });
}

export const withoutAxes = (signal: Signal, keeps?: (axes: Axis[]) => boolean): Signal =>
  Object.fromEntries(
    Object.entries(signal).map(([slot, item]) => [
      slot,
      item.axes && keeps?.(item.axes) ? item : { ...item, axes: undefined },
    ]),
  );

/** What belonged to the old source goes with it, and the axes are worked out again. */
export function withSource(signal: Signal, slot: Slot, source: string | undefined): Signal {
  const holdsAnIndex = (axes: Axis[]): boolean => axes.some((axis) => typeof axis === 'number');
  const next = withoutAxes(signal, holdsAnIndex);
  delete next[slot];
  if (slot === 'y') delete next.y_err;
  if (slot === 'y' || slot === 'y_err') delete next.y_err_below;
  if (!source) return next;
  const variable = slot === 'y_err_below' ? 'y_err' : slot;
  return { ...next, [slot]: { variable, source, ...(variable !== slot && { side: 'below' }) } };
}

/** Sets the axes of the values. Those of the other variables follow from them. */
export function withAxes(signal: Signal, type: GraphType, axes: Axis[]): Signal {
  const lead = leadOf(type);
  const rows = signal[lead]?.axes?.indexOf('series') === axes.indexOf('series');
  const item = { ...signal[lead], variable: lead, axes };
  const kept = rows ? item : { ...item, rows: undefined, series_names: undefined };
  return { ...withoutAxes(signal), [lead]: kept };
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
export function swappable(type: GraphType, axes: Axis[]): Role[] | undefined {
  if (type === '2D' || type === '3D') return ['extra_dimension1', 'extra_dimension2'];
  const roles = axes.filter((axis) => typeof axis !== 'number');
  return roles.length > 1 ? roles.slice(-2) : undefined;
}

/** Axes of equal length change roles. Where the lengths differ, their coordinates go with them. */
export function swapped(
  signal: Signal,
  type: GraphType,
  checked: Partial<Record<Slot, Pick<MappingItem, 'axes'>>>,
  shape: number[],
): Signal {
  if (isCurve(type)) {
    const pinned = (slot: Slot): DraftItem | undefined =>
      signal[slot] && { ...signal[slot], axes: checked[slot]?.axes };
    return exchange({ ...signal, y1: pinned('y1'), y2: pinned('y2') }, 'y1', 'y2');
  }
  const axes = checked.y?.axes ?? [];
  const [a, b] = swappable(type, axes) ?? [];
  const next = withAxes(signal, type, reassigned(axes, axes.indexOf(a), b));
  const isSquare = shape[axes.indexOf(a)] === shape[axes.indexOf(b)];
  const areCoordinates = ![a, b].some((role) => role === 'series' || role === 'point');
  return isSquare || !areCoordinates ? next : exchange(next, a as Variable, b as Variable);
}

const MOST_ROWS = 1000;

/** Reads `0, 2, 5-8`. Undefined for an empty text, which means all rows; null if it is not a list. */
export function parseRows(text: string): number[] | undefined | null {
  const parts = text
    .replaceAll(/\s*[-–]\s*/g, '-')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const rows = new Set<number>();
  for (const part of parts) {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (!from || Number(to) < Number(from) || Number(to) - Number(from) >= MOST_ROWS) return null;
    for (let row = Number(from); row <= Number(to); row++) rows.add(row);
  }
  return rows.size > 0 ? [...rows] : undefined;
}
