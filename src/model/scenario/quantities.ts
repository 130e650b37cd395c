/** The numbers of a scenario that change with time, and how a point holds each. */
import { interpolateLinear } from '../../physics/numerics/interpolation.ts';
import type { Scenario, ScenarioPoint, ScenarioShape } from './schema.ts';

export const WAVEFORMS = {
  ip: { label: 'Plasma current', unit: 'A' },
  ne_avg: { label: 'Density', unit: 'm^-3' },
  p_electrons: { label: 'Electron heating', unit: 'W' },
  p_ions: { label: 'Ion heating', unit: 'W' },
};

export const SHAPE_NUMBERS = {
  r: { label: 'Major radius', unit: 'm' },
  z: { label: 'Height', unit: 'm' },
  a: { label: 'Minor radius', unit: 'm' },
  kappa: { label: 'Elongation', unit: '' },
  delta_upper: { label: 'Upper triangularity', unit: '' },
  delta_lower: { label: 'Lower triangularity', unit: '' },
};

/** A strike point that no point gives is left free. */
export const STRIKE_NUMBERS = {
  strike_inner_r: { label: 'Inner strike point R', unit: 'm' },
  strike_inner_z: { label: 'Inner strike point Z', unit: 'm' },
  strike_outer_r: { label: 'Outer strike point R', unit: 'm' },
  strike_outer_z: { label: 'Outer strike point Z', unit: 'm' },
};

export const QUANTITIES = { ...WAVEFORMS, ...SHAPE_NUMBERS, ...STRIKE_NUMBERS };

export type Waveform = keyof typeof WAVEFORMS;
export type ShapeNumber = keyof typeof SHAPE_NUMBERS;
export type Quantity = keyof typeof QUANTITIES;
export type Field = Quantity | 'x_points';
export type ValueOf<Name extends Field> = (ScenarioPoint & ScenarioShape)[Name];
export type Key = [time: number, value: number];

export const isWaveform = (name: string): name is Waveform => Object.hasOwn(WAVEFORMS, name);
export const isShapeNumber = (name: string): name is ShapeNumber =>
  Object.hasOwn(SHAPE_NUMBERS, name);

export const valueIn = <Name extends Field>(point: ScenarioPoint, name: Name): ValueOf<Name> =>
  (isWaveform(name) ? point[name] : point.shape?.[name as keyof ScenarioShape]) as ValueOf<Name>;

function withEntry<Item extends object>(item: Item, name: string, value: unknown): Item {
  const changed: Record<string, unknown> = { ...item, [name]: value };
  if (value === undefined) delete changed[name];
  return changed as Item;
}

/** With no value, the point no longer gives that field. */
export function pointWith<Name extends Field>(
  point: ScenarioPoint,
  name: Name,
  value: ValueOf<Name>,
): ScenarioPoint {
  if (isWaveform(name)) return withEntry(point, name, value);
  const shape = withEntry(point.shape ?? {}, name, value);
  return withEntry(point, 'shape', Object.keys(shape).length > 0 ? shape : undefined);
}

/** The times at which a quantity is given, with its values. */
export const keysOf = ({ points }: Scenario, name: Quantity): Key[] =>
  points.flatMap((point): Key[] => {
    const value = valueIn(point, name);
    return value === undefined ? [] : [[point.time, value]];
  });

/** A waveform is linear between its keys, constant beyond them, and 0 if it has none. */
export function throughKeys(keys: Key[]): (time: number) => number {
  const times = keys.map(([time]) => time);
  const values = keys.map(([, value]) => value);
  return (time) => (keys.length === 0 ? 0 : interpolateLinear(times, values, time));
}

export const waveformOf = (scenario: Scenario, name: Quantity): ((time: number) => number) =>
  throughKeys(keysOf(scenario, name));

export const durationOf = ({ points }: Scenario): number => points.at(-1)!.time;

export const currentSign = (scenario: Scenario): number => Math.sign(keysOf(scenario, 'ip')[0][1]);
