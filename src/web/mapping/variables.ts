import { API_NAMES } from '../../model/graphs/apiNames.ts';
import { GRAPH_KINDS, type GraphType } from '../../model/graphs/kinds.ts';
import type { AxisRole } from '../../model/graphs/mapping.ts';
import { customNames, type Slot } from '../../model/graphs/signals.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';

import { isCoordinate } from './draft.ts';

/** One line of the editor. */
export interface Field {
  slot: Slot;
  name: string;
  /** The units to choose from. Any other may be typed. */
  units: string[];
}

const TIME_UNITS = ['s', 'ms', 'µs', 'ns'];

export function templateFields({ variables }: GraphTemplate): Field[] {
  return variables.map(({ variable, parameter, units }) => ({
    slot: variable,
    name: parameter,
    units,
  }));
}

/** The lines of the editor for a custom graph. Only such a graph offers error bars. */
export function customFields(type: GraphType, graph?: GraphTemplate): Field[] {
  const unitsOf = (slot: string): string[] =>
    graph?.variables.find(({ variable }) => variable === slot.replace('_err', ''))?.units ?? [];
  return Object.entries(customNames(GRAPH_KINDS[type])).map(([slot, name]) => ({
    slot: slot as Slot,
    name,
    units: slot === API_NAMES.time ? TIME_UNITS : unitsOf(slot),
  }));
}

/** Lists what an axis of the values can run along. */
export function rolesOf(type: GraphType, fields: Field[]): { value: AxisRole; label: string }[] {
  const coordinates = fields
    .filter(({ slot }) => isCoordinate(slot))
    .map(({ slot, name }) => ({ value: slot as AxisRole, label: name }));
  const { axes, drawnAs } = GRAPH_KINDS[type];
  const others = [
    { value: 'point', label: 'Points' },
    { value: 'series', label: drawnAs === 'curves' ? 'Curves' : 'Series' },
  ] as const;
  return [...coordinates, ...others.filter(({ value }) => axes.includes(value))];
}
