/**
 * Works out what becomes of a signal when a source is picked or the type changes. One edit never
 * undoes another.
 */
import { API_NAMES, apiVariable } from '../../model/graphs/apiNames.ts';
import { GRAPH_KINDS, isGeometry, type GraphType } from '../../model/graphs/kinds.ts';
import { customNames, type Slot } from '../../model/graphs/signals.ts';
import type { Variable } from '../../model/graphs/template.ts';
import {
  isCoordinate,
  mainItem,
  mainSlot,
  reassigned,
  slotsOf,
  withAxes,
  withoutAxes,
  type EditedItem,
  type Signal,
} from './draft.ts';

/** Looks up the lengths of a source's axes, if they are known. */
export type ShapeOf = (source?: string | null) => number[] | undefined;

export const hasSlot = (type: GraphType, slot: Slot): boolean =>
  (slot === 'y_err_below' ? 'y_err' : slot) in customNames(GRAPH_KINDS[type]);

const only = (signal: Signal, keeps: (slot: Slot) => boolean): Signal =>
  Object.fromEntries(
    slotsOf(signal)
      .filter(keeps)
      .map((slot) => [slot, signal[slot]]),
  );

/**
 * Puts an item into a slot. The order of the values' axes stays, unless a new coordinate has the
 * length of another axis than its own.
 */
function withItem(
  signal: Signal,
  type: GraphType,
  slot: Slot,
  item: EditedItem,
  shapeOf: ShapeOf,
): Signal {
  const next = { ...signal, [slot]: { ...item, axes: undefined } };
  const main = mainSlot(type);
  const { axes, source } = signal[main] ?? {};
  const [shape, lengths] = [source, item.source].map((path) => shapeOf(path) ?? []);
  if (!axes || !isCoordinate(slot) || lengths.includes(shape[axes.indexOf(slot)])) return next;
  const fitting = shape.findIndex((length) => length > 1 && lengths.includes(length));
  if (fitting < 0) return next;
  const isHeld = (index: number): boolean => typeof axes[index] === 'number' && shape[index] > 1;
  if (axes.includes(slot) || shape.some((_, index) => isHeld(index)))
    return withAxes(next, type, axes, reassigned(axes, fitting, slot));
  const free = withoutAxes(next);
  return { ...free, [main]: { ...free[main], rows: undefined, series_names: undefined } };
}

/** Gives a source to any variable but the values, which `withValues` sets. */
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

/** Clears a slot. Error bars are cleared with the values that they belong to. */
export function withoutSource(signal: Signal, slot: Slot): Signal {
  const gone: Slot[] =
    slot === API_NAMES.value || slot === 'y_err' ? [slot, 'y_err', 'y_err_below'] : [slot];
  return only(signal, (each) => !gone.includes(each));
}

/**
 * Gives a signal new values. `found` holds them, with the coordinates that the file gives them.
 * Another variable stays as it is, with its unit, if `keeps` says so or if the file gives the same
 * source.
 */
export function withValues(
  signal: Signal,
  found: Signal,
  type: GraphType,
  keeps: (slot: Slot) => boolean,
  shapeOf: ShapeOf,
): Signal {
  const main = mainSlot(type);
  const old = signal[main] ? withoutSource(signal, main) : signal;
  return slotsOf(old)
    .filter((slot) => hasSlot(type, slot))
    .reduce((next, slot) => {
      const item = old[slot]!;
      if (item.source === found[slot]?.source)
        return { ...next, [slot]: { ...item, axes: next[slot]?.axes } };
      if (!keeps(slot)) return next;
      // The file may suggest a coordinate for another use than the user has for it.
      const usesSameSource = (other: Slot): boolean =>
        isCoordinate(other) &&
        next[other]?.source === item.source &&
        old[other]?.source !== item.source;
      return withItem(
        only(next, (other) => !usesSameSource(other)),
        type,
        slot,
        item,
        shapeOf,
      );
    }, found);
}

/**
 * The same signal in a graph of another type, for which the file suggests `found`. Where the values
 * have no axis to spare for frames, as in a spectrogram, time becomes the horizontal axis.
 */
export function retyped(signal: Signal, found: Signal, type: GraphType, shapeOf: ShapeOf): Signal {
  const main = mainSlot(type);
  const values = mainItem(signal);
  const { [API_NAMES.time]: time, ...rest } = only(signal, (slot) => slot !== main);
  const kind = GRAPH_KINDS[type];
  const across = apiVariable(kind, kind.horizontal);
  const spaceAxisCount = kind.requiredAxes.filter((axis) => axis !== 'time').length;
  const rank = shapeOf(values?.source)?.filter((length) => length > 1).length ?? Infinity;
  const kept: Signal = rest;
  if (time && rank > spaceAxisCount) kept[API_NAMES.time] = time;
  else if (time && kind.hasFrames && !isGeometry(kind) && !kept[across])
    kept[across] = { ...time, variable: across };

  const next = withValues(kept, found, type, () => true, shapeOf);
  if (!values || !next[main]) return next;
  const { source_unit, unit_assumed, axes, rows, series_names } = values;
  const rowAxis = next[main].axes?.indexOf('series') ?? -1;
  const hasSameRows = rowAxis >= 0 && rowAxis === axes?.indexOf('series');
  return {
    ...next,
    [main]: {
      ...next[main],
      source_unit,
      unit_assumed,
      ...(hasSameRows && { rows, series_names }),
    },
  };
}
