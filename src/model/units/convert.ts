import { parseUnit, type Unit } from './parse.ts';

/** A value becomes value × `times` / `over`. Dividing by 1000 rounds correctly; × 0.001 does not. */
export interface Conversion {
  times: number;
  over: number;
}

export const UNCHANGED: Conversion = { times: 1, over: 1 };

/** The elementary charge [C]. */
const ELEMENTARY_CHARGE = 1.602_176_634e-19;
/** The Boltzmann constant [J/K]. */
const BOLTZMANN = 1.380_649e-23;

const parsed = (text: string): Unit => parseUnit(text) as Unit;
const haveSameDimension = (a: Unit, b: Unit): boolean =>
  a.powers.every((power, i) => power === b.powers[i]);

/** Each pair of units measures one quantity, though their dimensions differ. */
const EQUIVALENT_UNITS: [from: Unit, to: Unit, conversion: Conversion][] = [
  // Wb is the flux through a whole toroidal turn, and Wb/rad is the flux per radian of it.
  [parsed('Wb'), parsed('Wb/rad'), { times: 1, over: 2 * Math.PI }],
  [parsed('eV'), parsed('J'), { times: ELEMENTARY_CHARGE, over: 1 }],
  [parsed('eV/m^3'), parsed('Pa'), { times: ELEMENTARY_CHARGE, over: 1 }],
  [parsed('K'), parsed('eV'), { times: BOLTZMANN, over: ELEMENTARY_CHARGE }],
];

/**
 * A derivative by the flux per radian is 2π times that by the whole flux. These hold only for units
 * that name the weber, since an FF′ in T or a p′ in A/m³ could be either.
 */
const PER_FLUX_UNITS: typeof EQUIVALENT_UNITS = [
  [parsed('Pa/Wb'), parsed('Pa/(Wb/rad)'), { times: 2 * Math.PI, over: 1 }],
  [parsed('T^2 m^2/Wb'), parsed('T^2 m^2/(Wb/rad)'), { times: 2 * Math.PI, over: 1 }],
];

function dimensionConversion(from: Unit, to: Unit, namesWeber: boolean): Conversion | undefined {
  if (haveSameDimension(from, to)) return UNCHANGED;
  const pairs = namesWeber ? [...EQUIVALENT_UNITS, ...PER_FLUX_UNITS] : EQUIVALENT_UNITS;
  for (const [a, b, { times, over }] of pairs) {
    if (haveSameDimension(from, a) && haveSameDimension(to, b)) return { times, over };
    if (haveSameDimension(from, b) && haveSameDimension(to, a)) return { times: over, over: times };
  }
  return undefined;
}

/** Returns undefined where the units measure different things, or one is not understood. */
export function conversion(fromText: string, toText: string): Conversion | undefined {
  if (fromText === toText || (fromText === 'S' && toText === 's')) return UNCHANGED;
  const from = parseUnit(fromText);
  const to = parseUnit(toText);
  const namesWeber = [fromText, toText].every((text) => /wb|weber/i.test(text));
  const base = from && to && dimensionConversion(from, to, namesWeber);
  if (!base) return undefined;
  const decades = from.decade - to.decade;
  const power = Number.isInteger(decades)
    ? Number(`1e${Math.abs(decades)}`)
    : 10 ** Math.abs(decades);
  return {
    times: base.times * from.mantissa * (decades > 0 ? power : 1),
    over: base.over * to.mantissa * (decades < 0 ? power : 1),
  };
}

/** Tells whether two spellings are one unit, as `msec` and `ms` are. */
export function isSameUnit(a: string, b: string): boolean {
  const change = conversion(a, b);
  return change !== undefined && change.times === change.over;
}

const STANDARD_UNITS = [
  '1, s, s^-1, m, m^2, m^3, m^-1, m^-2, m^-3, m/s, m^2/s, m^-2 s^-1, m^-3 s^-1, kg, rad, rad/s',
  'A, A/m^2, V, V/m, ohm, ohm m, S/m, H, T, T m, Wb, Wb/rad, eV, K, J, W, W/m^2, W/m^3, Pa, N',
]
  .flatMap((line) => line.split(', '))
  .map((text) => [text, parsed(text)] as const);

/** Returns the SI unit, or eV, for the same quantity. A unit that has none here stays as it is written. */
export function standardUnit(text: string): string {
  const given = parseUnit(text);
  return (given && STANDARD_UNITS.find(([, unit]) => haveSameDimension(unit, given))?.[0]) ?? text;
}

export function convertInPlace(values: Float64Array, { times, over }: Conversion): Float64Array {
  if (times !== 1 || over !== 1) {
    for (let i = 0; i < values.length; i++) values[i] = (values[i] * times) / over;
  }
  return values;
}
