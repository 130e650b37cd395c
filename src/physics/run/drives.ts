import type { SimulationInput } from '../../model/simulation/schema.ts';
import { ELECTRON_HEATERS, type Heater, ION_HEATERS } from '../../model/simulation/stepFields.ts';
import { LEAST_DENSITY, LEAST_TEMPERATURE } from '../transport/profiles.ts';
import type { TransportDrive } from '../transport/transportStep.ts';
import type { Controls } from './schedule.ts';

// From the input's units and signs to the solver's: SI, with Ip and B_φ positive.

/** |R B_φ| in vacuum [T m] */
export const vacuumF = (input: SimulationInput, controls: Controls): number =>
  Math.abs(controls.bt_evolution ?? input.b_tor) * input.center;

/** [A], where a step imposes it */
export const imposedCurrent = ({ ip_evolution: ip }: Controls): number | undefined =>
  ip === undefined ? undefined : 1e6 * Math.abs(ip);

function profileOf(
  values: number[] | undefined,
  unit: number,
  least: number,
): Float64Array | undefined {
  return values && Float64Array.from(values, (value) => Math.max(value * unit, least));
}

export function transportDrive(controls: Controls): TransportDrive {
  const heaters = (names: readonly Heater[]): number[][] =>
    names.map((name) => controls[name]).filter((heater) => heater !== undefined);
  return {
    imposed: {
      te: profileOf(controls.te_profile, 1, LEAST_TEMPERATURE),
      ti: profileOf(controls.ti_profile, 1, LEAST_TEMPERATURE),
      ne: profileOf(controls.ne_profile, 1e19, LEAST_DENSITY),
      nz: profileOf(controls.nz_profile, 1e19, 0),
      zeff: profileOf(controls.zeff_profile, 1, 1),
      meanDensity: controls.ne_avg && 1e19 * controls.ne_avg,
    },
    electronHeaters: heaters(ELECTRON_HEATERS),
    ionHeaters: heaters(ION_HEATERS),
    neutralDensity: 1e14 * (controls.n0_bndry ?? 0),
  };
}
