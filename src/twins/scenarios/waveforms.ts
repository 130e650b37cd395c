/** What a scenario asks for at any time. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import type { Scenario, ScenarioPoint, ScenarioShape } from '../../model/scenario/schema.ts';
import { interpolateLinear } from '../../physics/numerics/interpolation.ts';

/** The values of one moment, in SI units. `ip` is a magnitude. */
export interface Asked {
  ip: number;
  density: number;
  electronPower: number;
  ionPower: number;
  shape: PlasmaShape;
}

type Key = [time: number, value: number];

/** An X-point forms over this share of the time before the first point that has it, and goes likewise. */
const FORMING_SHARE = 0.4;

const keysOf = (
  points: ScenarioPoint[],
  valueOf: (point: ScenarioPoint) => number | undefined,
): Key[] =>
  points.flatMap((point): Key[] => {
    const value = valueOf(point);
    return value === undefined ? [] : [[point.time, value]];
  });

/** A waveform is linear between its keys, constant beyond them, and 0 if it has none. */
function waveform(keys: Key[]): (time: number) => number {
  const times = keys.map(([time]) => time);
  const values = keys.map(([, value]) => value);
  return (time) => (keys.length === 0 ? 0 : interpolateLinear(times, values, time));
}

function xPointKeys(points: ScenarioPoint[], half: 'upper' | 'lower'): Key[] {
  const given = keysOf(points, ({ shape }) =>
    shape?.x_points ? Number(shape.x_points === half || shape.x_points === 'both') : undefined,
  );
  return given.flatMap(([time, value], k): Key[] => {
    const [before, was] = given[k - 1] ?? [time, value];
    if (was === value) return [[time, value]];
    const share = value > was ? 1 - FORMING_SHARE : FORMING_SHARE;
    return [
      [before + share * (time - before), 0],
      [time, value],
    ];
  });
}

export function waveformsOf({ points }: Scenario): {
  at: (time: number) => Asked;
  /** The times at which a waveform may bend, in order, from 0 to the end. */
  corners: number[];
} {
  const [ip, density, electronPower, ionPower] = (
    ['ip', 'ne_avg', 'p_electrons', 'p_ions'] as const
  ).map((name) => waveform(keysOf(points, (point) => point[name])));
  const ofShape = (name: Exclude<keyof ScenarioShape, 'x_points'>): ((time: number) => number) =>
    waveform(keysOf(points, ({ shape }) => shape?.[name]));
  const [r, z, a, kappa, deltaUpper, deltaLower] = (
    ['r', 'z', 'a', 'kappa', 'delta_upper', 'delta_lower'] as const
  ).map(ofShape);
  const xKeys = [xPointKeys(points, 'upper'), xPointKeys(points, 'lower')];
  const [xUpper, xLower] = xKeys.map(waveform);
  const times = [0, ...points.map(({ time }) => time), ...xKeys.flat().map(([time]) => time)];
  return {
    at: (time) => ({
      ip: Math.abs(ip(time)),
      density: density(time),
      electronPower: electronPower(time),
      ionPower: ionPower(time),
      shape: {
        R: r(time),
        Z: z(time),
        a: a(time),
        upperElongation: kappa(time),
        lowerElongation: kappa(time),
        upperTriangularity: deltaUpper(time),
        lowerTriangularity: deltaLower(time),
        upperXPointSeverity: xUpper(time),
        lowerXPointSeverity: xLower(time),
      },
    }),
    corners: [...new Set(times)].toSorted((first, second) => first - second),
  };
}
