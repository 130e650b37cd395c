/** A mapping's items as signals, and what the editor and its messages call their variables. */
import { isCustom } from './catalogue.ts';
import type { DraftItem, Role } from './mapping.ts';
import type { GraphTemplate, GraphType, Variable } from './template.ts';

/** A variable's place in one signal. */
export type Slot = Variable | 'y_err_below';

type Placed = Pick<DraftItem, 'variable' | 'side' | 'signal'>;

export const slotOf = ({ variable, side }: Placed): Slot =>
  variable === 'y_err' && side ? 'y_err_below' : variable;

export function itemsBySlot<Item extends Placed>(items: Item[]): Map<Slot, Item[]> {
  const lists = new Map<Slot, Item[]>();
  for (const item of items) lists.set(slotOf(item), [...(lists.get(slotOf(item)) ?? []), item]);
  return lists;
}

/** Of the items of one variable, a signal has that which names it, or else the nth or the only one. */
export function itemOfSignal<Item extends Placed>(list: Item[], index: number): Item | undefined {
  if (list.some(({ signal }) => signal !== undefined))
    return list.find(({ signal }) => signal === index);
  return list[index] ?? list[0];
}

/** The variables of a custom graph of each type, in the order of the editor. */
export const CUSTOM_NAMES: Record<GraphType, Partial<Record<Variable, string>>> = {
  '0D': { x: 'Time', y: 'Values', y_err: 'Error bars' },
  '1D': { x: 'Time', y: 'Values', extra_dimension: 'Coordinate', y_err: 'Error bars' },
  '2D': { x: 'Time', y: 'Values', extra_dimension1: 'Across', extra_dimension2: 'Upwards' },
  '3D': {
    x: 'Time',
    y: 'Values',
    extra_dimension: 'Second slider',
    extra_dimension1: 'Across',
    extra_dimension2: 'Upwards',
  },
  PB: { x: 'Time', y1: 'Across', y2: 'Upwards' },
  XY: { x: 'Time', y1: 'Across', y2: 'Upwards' },
};

const OTHER_NAMES: Partial<Record<Slot | Role, string>> = {
  y_err: 'Error bars',
  y_err_below: 'Lower error bars',
  series: 'Series',
  point: 'Points',
};

/** A variable that the graph does not have keeps the name under which a program sent it. */
export function nameIn(graph: GraphTemplate, part: Slot | Role): string {
  const own = isCustom(graph)
    ? CUSTOM_NAMES[graph.type.name][part as Variable]
    : graph.variables.find(({ variable }) => variable === part)?.parameter;
  return own ?? OTHER_NAMES[part] ?? part;
}
