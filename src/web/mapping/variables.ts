import type { Role } from '../../model/graphs/mapping.ts';
import { CUSTOM_NAMES, type Slot } from '../../model/graphs/signals.ts';
import type { GraphTemplate, GraphType } from '../../model/graphs/template.ts';

/** One line of the editor. */
export interface Field {
  slot: Slot;
  name: string;
  /** To choose from; any other may be typed. */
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

/** Only a custom graph offers error bars. */
export function customFields(type: GraphType, graph?: GraphTemplate): Field[] {
  const unitsOf = (slot: string): string[] =>
    graph?.variables.find(({ variable }) => variable === slot.replace('_err', ''))?.units ?? [];
  return Object.entries(CUSTOM_NAMES[type]).map(([slot, name]) => ({
    slot: slot as Slot,
    name,
    units: slot === 'x' ? TIME_UNITS : unitsOf(slot),
  }));
}

/** What an axis of the values can run along. */
export function rolesOf(type: GraphType, fields: Field[]): { value: Role; label: string }[] {
  const coordinates = fields
    .filter(({ slot }) => !slot.startsWith('y'))
    .map(({ slot, name }) => ({ value: slot as Role, label: name }));
  const points = { value: 'point', label: 'Points' } as const;
  const series = { value: 'series', label: type === 'PB' ? 'Curves' : 'Series' } as const;
  const others = {
    '0D': [series],
    '1D': [series],
    '2D': [],
    '3D': [],
    PB: [points, series],
    XY: [points],
  };
  return [...coordinates, ...others[type]];
}
