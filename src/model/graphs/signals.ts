/** Sorts a mapping's items into signals, and names their variables for the editor and its messages. */
import { apiVariable } from './apiNames.ts';
import { isCustom } from './catalogue.ts';
import { allowsErrorBars, kindOf, variablesOf, type GraphKind } from './kinds.ts';
import type { AxisRole, DraftItem } from './mapping.ts';
import type { GraphTemplate, Variable } from './template.ts';

/** A signal has one slot for each variable, and one more for the lower half of an uneven error bar. */
export type Slot = Variable | 'y_err_below';

type SlottedItem = Pick<DraftItem, 'variable' | 'side' | 'signal'>;

export const slotOf = ({ variable, side }: SlottedItem): Slot =>
  variable === 'y_err' && side ? 'y_err_below' : variable;

export function itemsBySlot<Item extends SlottedItem>(items: Item[]): Map<Slot, Item[]> {
  const lists = new Map<Slot, Item[]>();
  for (const item of items) lists.set(slotOf(item), [...(lists.get(slotOf(item)) ?? []), item]);
  return lists;
}

/**
 * Picks one signal's item from those of a slot. Items may state their signal. Otherwise the nth
 * item belongs to the nth signal, and a single item is shared by all.
 */
export function itemOfSignal<Item extends SlottedItem>(
  list: Item[],
  index: number,
): Item | undefined {
  if (list.some(({ signal }) => signal !== undefined))
    return list.find(({ signal }) => signal === index);
  return list[index] ?? list[0];
}

/** The slots of a custom graph of this kind with their names, in the order of the editor. */
export function customNames(kind: GraphKind): Partial<Record<Variable, string>> {
  const names = Object.fromEntries(
    variablesOf(kind).map((variable) => [apiVariable(kind, variable), kind.variables[variable]]),
  );
  return allowsErrorBars(kind) ? { ...names, y_err: OTHER_NAMES.y_err } : names;
}

const OTHER_NAMES: Partial<Record<Slot | AxisRole, string>> = {
  y_err: 'Error bars',
  y_err_below: 'Lower error bars',
  series: 'Series',
  point: 'Points',
};

/** The editor's name for a slot or an axis. One that the graph lacks keeps its name in the API. */
export function nameIn(graph: GraphTemplate, part: Slot | AxisRole): string {
  const own = isCustom(graph)
    ? customNames(kindOf(graph))[part as Variable]
    : graph.variables.find(({ variable }) => variable === part)?.parameter;
  return own ?? OTHER_NAMES[part] ?? part;
}
