/** Sorts the flat list of a mapping's items into signals. */
import type { MappingItem } from '../../model/graphs/mapping.ts';
import { itemOfSignal, itemsBySlot, nameIn } from '../../model/graphs/signals.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { invalidMapping } from '../errors.ts';
import {
  isCoordinate,
  isErrorBar,
  mainPart,
  partOfSlot,
  slotOfPart,
  type SignalPart,
} from './apiItems.ts';

export type ByPart<T> = Partial<Record<SignalPart, T>>;

/** Every signal has the same parts, except that it may go without error bars. */
export function itemsBySignal(graph: GraphTemplate, items: MappingItem[]): ByPart<MappingItem>[] {
  const lists = itemsBySlot(items);
  const mainSlot = slotOfPart(graph, mainPart(graph));
  const mainItems = lists.get(mainSlot) ?? [];
  if (mainItems.length === 0) {
    throw invalidMapping(`Choose a source for ${nameIn(graph, mainSlot)}.`);
  }
  const count = Math.max(mainItems.length, ...items.map(({ signal = 0 }) => signal + 1));
  const signals = Array.from({ length: count }, (): ByPart<MappingItem> => ({}));
  for (const [slot, list] of lists) {
    const isShared = list.length === 1 && isCoordinate(graph, partOfSlot(graph, slot));
    const namesItsSignals = list.every(({ signal }) => signal !== undefined);
    if (list.length === count || isShared || namesItsSignals) continue;
    throw invalidMapping(
      `The graph has ${count} signals, but ${nameIn(graph, slot)} has sources for ${list.length}.`,
    );
  }
  signals.forEach((signal, index) => {
    for (const [slot, list] of lists) {
      const part = partOfSlot(graph, slot);
      if (!part) throw noSuchVariable(graph, slot);
      const item = itemOfSignal(list, index);
      if (item) signal[part] = item;
      else if (!isErrorBar(part)) {
        throw invalidMapping(`Choose a source for ${nameIn(graph, slot)} of signal ${index + 1}.`);
      }
    }
  });
  return signals;
}

export const noSuchVariable = (graph: GraphTemplate, variable: string): Error =>
  invalidMapping(`A ${graph.type.name} graph has no variable ${variable}.`);
