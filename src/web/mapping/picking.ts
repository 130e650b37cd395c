/** What becomes of a signal when a source is picked or the type changes. One edit never undoes another. */
import type { Role } from '../../model/graphs/mapping.ts';
import { CUSTOM_NAMES, type Slot } from '../../model/graphs/signals.ts';
import type { GraphType, Variable } from '../../model/graphs/template.ts';
import {
  isCurve,
  leadOf,
  reassigned,
  slotsOf,
  withAxes,
  withoutAxes,
  type EditedItem,
  type Signal,
} from './draft.ts';

/** The shapes of sources, as far as they are known. */
export type ShapeOf = (source?: string | null) => number[] | undefined;

const isCoordinate = (slot: Slot): slot is Slot & Role => !slot.startsWith('y');

export const hasSlot = (type: GraphType, slot: Slot): boolean =>
  (slot === 'y_err_below' ? 'y_err' : slot) in CUSTOM_NAMES[type];

const only = (signal: Signal, keeps: (slot: Slot) => boolean): Signal =>
  Object.fromEntries(
    slotsOf(signal)
      .filter(keeps)
      .map((slot) => [slot, signal[slot]]),
  );

/** The order of the axes stays, unless a new coordinate has the length of another axis than its own. */
function withItem(
  signal: Signal,
  type: GraphType,
  slot: Slot,
  item: EditedItem,
  shapeOf: ShapeOf,
): Signal {
  const next = { ...signal, [slot]: { ...item, axes: undefined } };
  const lead = leadOf(type);
  const { axes, source } = signal[lead] ?? {};
  const [shape, lengths] = [source, item.source].map((path) => shapeOf(path) ?? []);
  if (!axes || !isCoordinate(slot) || lengths.includes(shape[axes.indexOf(slot)])) return next;
  const fitting = shape.findIndex((length) => length > 1 && lengths.includes(length));
  if (fitting < 0) return next;
  const isHeld = (index: number): boolean => typeof axes[index] === 'number' && shape[index] > 1;
  if (axes.includes(slot) || shape.some((_, index) => isHeld(index)))
    return withAxes(next, type, axes, reassigned(axes, fitting, slot));
  const free = withoutAxes(next);
  return { ...free, [lead]: { ...free[lead], rows: undefined, series_names: undefined } };
}

/** For any variable but the values. */
export function withSource(
  signal: Signal,
  type: GraphType,
  slot: Slot,
  source: string,
  shapeOf: ShapeOf,
): Signal {
  const same = signal[slot];
  if (same?.source === source) return { ...signal, [slot]: { ...same, byHand: true } };
  const item = { variable: slot as Variable, source, byHand: true };
  return withItem(withoutSource(signal, slot), type, slot, item, shapeOf);
}

/** Error bars go with the values that they belong to. */
export function withoutSource(signal: Signal, slot: Slot): Signal {
  const gone: Slot[] = slot === 'y' || slot === 'y_err' ? [slot, 'y_err', 'y_err_below'] : [slot];
  return only(signal, (each) => !gone.includes(each));
}

/**
 * Takes `found`, which is new values with the coordinates that the file gives them. A variable stays as
 * it is, with its unit, if `keeps` it or if the file gives the same source.
 */
export function withValues(
  signal: Signal,
  found: Signal,
  type: GraphType,
  keeps: (slot: Slot) => boolean,
  shapeOf: ShapeOf,
): Signal {
  const lead = leadOf(type);
  const old = signal[lead] ? withoutSource(signal, lead) : signal;
  return slotsOf(old)
    .filter((slot) => hasSlot(type, slot))
    .reduce((next, slot) => {
      const item = old[slot]!;
      if (item.source === found[slot]?.source)
        return { ...next, [slot]: { ...item, axes: next[slot]?.axes } };
      if (!keeps(slot)) return next;
      // The file may suggest a coordinate for another use than the user has for it.
      const isRival = (other: Slot): boolean =>
        isCoordinate(other) &&
        next[other]?.source === item.source &&
        old[other]?.source !== item.source;
      return withItem(
        only(next, (other) => !isRival(other)),
        type,
        slot,
        item,
        shapeOf,
      );
    }, found);
}

/** The axes that a type draws besides time, with the one that runs across first. */
const DRAWN: Record<GraphType, Slot[]> = {
  '0D': [],
  '1D': ['extra_dimension'],
  '2D': ['extra_dimension1', 'extra_dimension2'],
  '3D': ['extra_dimension1', 'extra_dimension2', 'extra_dimension'],
  PB: ['y1'],
  XY: [],
};

/**
 * The same signal in a graph of another type, for which the file suggests `found`. Where the values have
 * no axis to spare for time, as a spectrogram has not, time runs across.
 */
export function retyped(signal: Signal, found: Signal, type: GraphType, shapeOf: ShapeOf): Signal {
  const lead = leadOf(type);
  const values = signal.y ?? signal.y1;
  const { x, ...rest } = only(signal, (slot) => slot !== lead);
  const [across] = DRAWN[type];
  const rank = shapeOf(values?.source)?.filter((length) => length > 1).length ?? Infinity;
  const kept: Signal = rest;
  if (x && rank > DRAWN[type].length) kept.x = x;
  else if (x && !isCurve(type) && !kept[across])
    kept[across] = { ...x, variable: across as Variable };

  const next = withValues(kept, found, type, () => true, shapeOf);
  if (!values || !next[lead]) return next;
  const { source_unit, unit_assumed, axes, rows, series_names } = values;
  const rowAxis = next[lead].axes?.indexOf('series') ?? -1;
  const hasSameRows = rowAxis >= 0 && rowAxis === axes?.indexOf('series');
  return {
    ...next,
    [lead]: {
      ...next[lead],
      source_unit,
      unit_assumed,
      ...(hasSameRows && { rows, series_names }),
    },
  };
}
