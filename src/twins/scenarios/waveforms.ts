/** What a scenario asks for at any time. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import { type Key, keysOf, throughKeys, waveformOf } from '../../model/scenario/quantities.ts';
import type { Scenario, ScenarioPoint } from '../../model/scenario/schema.ts';
import { LEGS, type StrikeTargets } from '../../physics/design/strikeTargets.ts';

/** The values of one moment, in SI units. `ip` is a magnitude. */
export interface Asked {
  ip: number;
  density: number;
  electronPower: number;
  ionPower: number;
  shape: PlasmaShape;
  strikes: StrikeTargets;
}

/** An X-point forms over this share of the time before the first point that has it, and goes likewise. */
const FORMING_SHARE = 0.4;

function xPointKeys(points: ScenarioPoint[], half: 'upper' | 'lower'): Key[] {
  const given = points.flatMap(({ time, shape }): Key[] =>
    shape?.x_points ? [[time, Number(shape.x_points === half || shape.x_points === 'both')]] : [],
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

export function waveformsOf(scenario: Scenario): {
  at: (time: number) => Asked;
  /** The times at which a waveform may bend, in order, from 0 to the end. */
  corners: number[];
} {
  const { points } = scenario;
  const [ip, density, electronPower, ionPower, r, z, a, kappa, deltaUpper, deltaLower] = (
    [
      'ip',
      'ne_avg',
      'p_electrons',
      'p_ions',
      'r',
      'z',
      'a',
      'kappa',
      'delta_upper',
      'delta_lower',
    ] as const
  ).map((name) => waveformOf(scenario, name));
  const strikes = LEGS.flatMap((leg) => {
    const keys = [keysOf(scenario, `strike_${leg}_r`), keysOf(scenario, `strike_${leg}_z`)];
    return keys.every(({ length }) => length > 0) ? { leg, parts: keys.map(throughKeys) } : [];
  });
  const xKeys = [xPointKeys(points, 'upper'), xPointKeys(points, 'lower')];
  const [xUpper, xLower] = xKeys.map(throughKeys);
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
      strikes: Object.fromEntries(
        strikes.map(({ leg, parts }) => [leg, parts.map((part) => part(time))]),
      ),
    }),
    corners: [...new Set(times)].toSorted((first, second) => first - second),
  };
}
