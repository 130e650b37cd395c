import type { Role } from '../../model/graphs/mapping.ts';
import type { GraphTemplate, GraphType, Variable } from '../../model/graphs/template.ts';
import type { Slot } from './draft.ts';

/** One line of the editor. */
export interface Field {
  slot: Slot;
  name: string;
  /** To choose from; any other may be typed. */
  units: string[];
}

const NAMES: Record<GraphType, Partial<Record<Variable, string>>> = {
  '0D': { x: 'Time', y: 'Values' },
  '1D': { x: 'Time', y: 'Values', extra_dimension: 'Coordinate' },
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
    graph?.variables.find(({ variable }) => variable === slot)?.units ?? [];
  const fields = Object.entries(NAMES[type]).map(([slot, name]) => ({
    slot: slot as Slot,
    name,
    units: slot === 'x' ? TIME_UNITS : unitsOf(slot),
  }));
  const bars: Field = { slot: 'y_err', name: 'Error bars', units: unitsOf('y') };
  return type === '0D' || type === '1D' ? [...fields, bars] : fields;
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
