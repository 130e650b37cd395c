import { parseUnit, type Unit } from './parse.ts';

/** A value becomes value × `times` / `over`. Dividing by 1000 rounds correctly; × 0.001 does not. */
export interface Conversion {
  times: number;
  over: number;
}

export const UNCHANGED: Conversion = { times: 1, over: 1 };

const elementaryCharge = 1.602_176_634e-19;
const boltzmann = 1.380_649e-23;

const parsed = (text: string): Unit => parseUnit(text) as Unit;
const alike = (a: Unit, b: Unit): boolean => a.powers.every((power, i) => power === b.powers[i]);

/** Units that measure one quantity though their dimensions differ: one of the first, in the second. */
const bridges: [from: Unit, to: Unit, conversion: Conversion][] = [
  // The flux through a whole toroidal turn, against the flux per radian of it.
  [parsed('Wb'), parsed('Wb/rad'), { times: 1, over: 2 * Math.PI }],
  [parsed('eV'), parsed('J'), { times: elementaryCharge, over: 1 }],
  [parsed('eV/m^3'), parsed('Pa'), { times: elementaryCharge, over: 1 }],
  [parsed('K'), parsed('eV'), { times: boltzmann, over: elementaryCharge }],
];

function bridge(from: Unit, to: Unit): Conversion | undefined {
  if (alike(from, to)) return UNCHANGED;
  for (const [a, b, { times, over }] of bridges) {
    if (alike(from, a) && alike(to, b)) return { times, over };
    if (alike(from, b) && alike(to, a)) return { times: over, over: times };
  }
  return undefined;
}

/** Undefined where the units measure different things, or one is not understood. */
export function conversion(fromText: string, toText: string): Conversion | undefined {
  if (fromText === toText || (fromText === 'S' && toText === 's')) return UNCHANGED;
  const [from, to] = [parseUnit(fromText), parseUnit(toText)];
  const base = from && to && bridge(from, to);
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

const standardUnits = [
  '1, s, s^-1, m, m^2, m^3, m^-1, m^-2, m^-3, m/s, m^2/s, m^-2 s^-1, m^-3 s^-1, kg, rad, rad/s',
  'A, A/m^2, V, V/m, ohm, ohm m, S/m, H, T, T m, Wb, Wb/rad, eV, K, J, W, W/m^2, W/m^3, Pa, N',
]
  .flatMap((line) => line.split(', '))
  .map((text) => [text, parsed(text)] as const);

/** The SI unit (or eV) for the same quantity. A unit that has none here stays as it is written. */
export function standardUnit(text: string): string {
  const given = parseUnit(text);
  return (given && standardUnits.find(([, unit]) => alike(unit, given))?.[0]) ?? text;
}

export function convertInPlace(values: Float64Array, { times, over }: Conversion): Float64Array {
  if (times !== 1 || over !== 1) {
    for (let i = 0; i < values.length; i++) values[i] = (values[i] * times) / over;
  }
  return values;
}
