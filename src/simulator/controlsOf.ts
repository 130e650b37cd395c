/** Translates the values of a step from the input's units into SI. */
import type { PlasmaShape } from '../geometry/plasmaShape.ts';
import { ELECTRON_HEATERS, ION_HEATERS } from '../model/simulation/stepFields.ts';
import { LEGS, type StrikeTargets } from '../physics/design/strikeTargets.ts';
import type { RunContext } from '../physics/run/context.ts';
import type { Controls } from '../physics/run/controls.ts';
import type { StepValues } from './schedule.ts';

/** The SI value of each of the input's units. */
export const INPUT_UNITS = { megaampere: 1e6, megawatt: 1e6, density: 1e19, neutralDensity: 1e14 };

const HEATERS_BY_SPECIES = [
  ['electrons', ELECTRON_HEATERS],
  ['ions', ION_HEATERS],
] as const;

const magnitude = (value: number | undefined, unit = 1): number | undefined =>
  value === undefined ? undefined : unit * Math.abs(value);

const profile = (values: number[] | undefined, unit = 1): Float64Array | undefined =>
  values && Float64Array.from(values, (value) => unit * value);

function heatersOf(values: StepValues, efficiencies: Record<string, number>): Controls['heaters'] {
  const heaters: Controls['heaters'] = {};
  for (const [species, names] of HEATERS_BY_SPECIES) {
    for (const name of names) {
      if (!values[name]) continue;
      const [megawatts, peak, halfWidth, degree] = values[name];
      const power = INPUT_UNITS.megawatt * megawatts;
      heaters[name] = { species, power, peak, halfWidth, degree, efficiency: efficiencies[name] };
    }
  }
  return heaters;
}

export function targetShapeOf(values: StepValues): PlasmaShape | undefined {
  const { r_target: R, z_target: Z, a_target: a, kappa_target: kappa } = values;
  if (R === undefined || Z === undefined || a === undefined || kappa === undefined)
    return undefined;
  return {
    R,
    Z,
    a,
    upperElongation: kappa,
    lowerElongation: kappa,
    upperTriangularity: values.delta_upper_target ?? 0,
    lowerTriangularity: values.delta_lower_target ?? 0,
    upperXPointSeverity: values.x_upper_target ?? 0,
    lowerXPointSeverity: values.x_lower_target ?? 0,
  };
}

const strikeTargetsOf = (values: StepValues): StrikeTargets =>
  Object.fromEntries(
    LEGS.flatMap((leg) => {
      const point = [values[`strike_${leg}_r_target`], values[`strike_${leg}_z_target`]];
      return point.includes(undefined) ? [] : [[leg, point]];
    }),
  );

export function controlsOf({ model, configuration }: RunContext, values: StepValues): Controls {
  // A signal is in volts for a voltage supply, and otherwise in ampere-turns.
  const demands = Float64Array.from(model.machine.circuits, ({ referenceTurns }, k) =>
    configuration.supplies[k].kind === 'voltage'
      ? values.signals![k]
      : values.signals![k] / referenceTurns,
  );
  return {
    demands,
    plasmaCurrent: magnitude(values.ip_evolution, INPUT_UNITS.megaampere),
    toroidalField: magnitude(values.bt_evolution),
    axis: { r: values.r_evolution, z: values.z_evolution },
    target: {
      plasmaCurrent: magnitude(values.ip_target, INPUT_UNITS.megaampere),
      shape: targetShapeOf(values),
      strikes: strikeTargetsOf(values),
    },
    heaters: heatersOf(values, configuration.transport.efficiencies),
    neutralDensity: magnitude(values.n0_bndry, INPUT_UNITS.neutralDensity),
    imposed: {
      te: profile(values.te_profile),
      ti: profile(values.ti_profile),
      ne: profile(values.ne_profile, INPUT_UNITS.density),
      nz: profile(values.nz_profile, INPUT_UNITS.density),
      zeff: profile(values.zeff_profile),
      meanDensity: magnitude(values.ne_avg, INPUT_UNITS.density),
    },
  };
}
