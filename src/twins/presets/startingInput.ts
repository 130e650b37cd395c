import type { Point } from '../../geometry/polygon.ts';
import { DEFAULT_GRID_COEF } from '../../model/simulation/limits.ts';
import type { SimulationInput } from '../../model/simulation/schema.ts';
import { ELEMENTARY_CHARGE, MU0 } from '../../physics/constants.ts';
import {
  DEFAULT_PEAKING,
  DEFAULT_PRESSURE_SHARE,
  type InverseResult,
  majorRadiusOf,
  type PlasmaTarget,
} from '../../physics/inverse/inverseSolver.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';

export const rounded = (value: number, digits = 6): number => Number(value.toPrecision(digits));
/** To a tenth of a millimetre, and never −0. */
const metres = (value: number): number => Number(value.toFixed(4)) + 0;

/** The nearest of 1, 2 and 5 times a power of ten. */
export function roundFigure(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  const leading = value / decade;
  return rounded(decade * (leading < 1.4 ? 1 : leading < 3.2 ? 2 : leading < 7 ? 5 : 10), 1);
}

/** Of the Greenwald limit, Ip/(πa²) in MA and 1e20 m⁻³. */
const DENSITY_SHARE = 0.3;

/** The circuits, counted from 1, that push the axis hardest per ampere-turn: one from each side of it. */
function strongestCoils(
  { machine, field, domain }: MachineModel,
  [r, z]: Point,
  direction: 'r' | 'z',
): number[] {
  const slopes = (way: 'r' | 'z'): number[] => {
    const response = field.response(domain.sampler.stencil(r, z, way));
    return machine.circuits.map(({ referenceTurns }, k) => response[k] / referenceTurns);
  };
  const [radial, vertical] = [slopes('r'), slopes('z')];
  const [push, sideways] = direction === 'r' ? [radial, vertical] : [vertical, radial];
  const ranked = push.map((_, k) => k).toSorted((a, b) => Math.abs(push[b]) - Math.abs(push[a]));
  const [best] = ranked;
  if (Math.abs(sideways[best]) < 0.15 * Math.abs(push[best])) return [best + 1];
  // Its partner cancels what it does in the other direction.
  const skew = (k: number): number => sideways[k] / push[k];
  const partner = ranked.find(
    (k) => skew(k) * skew(best) < 0 && Math.abs(push[k]) > 0.3 * Math.abs(push[best]),
  );
  return (partner === undefined ? [best] : [best, partner])
    .map((k) => k + 1)
    .toSorted((a, b) => a - b);
}

/** An input whose step 0 is the inverse solver's plasma, with feedback on R and Z. It has every field. */
export function startingInput(
  model: MachineModel,
  target: PlasmaTarget,
  solution: InverseResult,
): SimulationInput {
  const { shape, betaP, axis, currents } = solution;
  const { pressureShare = DEFAULT_PRESSURE_SHARE, peaking = DEFAULT_PEAKING, ip } = target;
  const area = Math.PI * shape.minorRadius ** 2;
  const pressure = (betaP * MU0 * ip ** 2) / (8 * Math.PI * area * shape.elongation);
  const density = (DENSITY_SHARE * 1e14 * Math.abs(ip)) / area;
  // A parabolic temperature averages half its peak, in electrons and ions alike.
  const temperature = rounded(Math.max(pressure / (ELEMENTARY_CHARGE * density), 30), 2);
  const edge = rounded(Math.max(0.04 * temperature, 10), 2);
  return {
    steps_num: 100,
    time_step: roundFigure(5e-3 * shape.minorRadius ** 2),
    ip_fixed_steps: 0,
    param_mode: 2,
    kinetics_mode: 3,
    rho_initial: [],
    t_e_axis: temperature,
    t_e_bndry: edge,
    t_i_axis: rounded(0.8 * temperature, 2),
    t_i_bndry: edge,
    zeff_axis: 1.5,
    zeff_bndry: 2,
    alpha_p: peaking,
    alpha_ff: peaking,
    beta_p: pressureShare,
    beta_ff: rounded(1 - pressureShare),
    plasma_pressure_derivative: [],
    plasma_current_derivative: [],
    r_mag: metres(axis[0]),
    z_mag: metres(axis[1]),
    center: metres(majorRadiusOf(target)),
    b_tor: target.toroidalField,
    ip,
    grid_coef: DEFAULT_GRID_COEF,
    boundary_size: 64,
    profile_size: 24,
    external_profiles_size: 0,
    density_mode: 1,
    vertical_stability_mode: 3,
    r_coefficients: [],
    z_coefficients: [],
    control_mode: 0,
    passive_coils: [],
    virtual_stability_key: 0,
    r_control_coils: strongestCoils(model, axis, 'r'),
    z_control_coils: strongestCoils(model, axis, 'z'),
    r_control_ref: rounded(100 * metres(axis[0])),
    z_control_ref: rounded(100 * metres(axis[1])),
    steps: [
      {
        step: 0,
        signals: model.machine.circuits.map(({ referenceTurns }, k) =>
          rounded(referenceTurns * currents[k]),
        ),
      },
    ],
  };
}
