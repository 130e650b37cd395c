/** Writes a designed discharge as an input that users can edit. */
import type { SimulationInput, SimulationStep } from '../../model/simulation/schema.ts';
import { DESIGN_RESOLUTION, type DischargeDesign } from '../../physics/design/dischargeDesign.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { DEFAULT_PACKING } from '../../physics/transport/radialGrid.ts';
import { INPUT_UNITS } from '../../simulator/controlsOf.ts';

/** An input's numbers are written with this many digits. */
export const WRITTEN_DIGITS = 6;

function stepsOf({ circuits }: Machine, design: DischargeDesign): SimulationStep[] {
  const { coilCurrents, heater, positionControl, axis } = design;
  const [first, ...later] = coilCurrents.map(({ step, value }): SimulationStep => ({
    step,
    signals: circuits.map(({ referenceTurns }, k) =>
      toDigits(referenceTurns * value[k], WRITTEN_DIGITS),
    ),
  }));
  if (heater)
    first.ech1 = [
      heater.power / INPUT_UNITS.megawatt,
      heater.peak,
      heater.halfWidth,
      heater.degree,
    ];
  if (positionControl === 'artificialRZ') first.r_evolution = axis.r;
  return [first, ...later];
}

/** The input has every field, also those that its settings leave unused. */
export function presetInput(machine: Machine, design: DischargeDesign): SimulationInput {
  const { axis, pressureShare, peaking, controlCircuits } = design;
  return {
    steps_num: design.stepCount,
    time_step: design.timeStep,
    ip_fixed_steps: design.currentDrive === 'imposed' ? design.stepCount : 0,
    param_mode: 2,
    kinetics_mode: 3,
    rho_initial: [],
    t_e_axis: design.electronTemperature.axis,
    t_e_bndry: design.electronTemperature.edge,
    t_i_axis: design.ionTemperature.axis,
    t_i_bndry: design.ionTemperature.edge,
    zeff_axis: design.effectiveCharge.axis,
    zeff_bndry: design.effectiveCharge.edge,
    alpha_p: peaking,
    alpha_ff: peaking,
    beta_p: pressureShare,
    beta_ff: toDigits(1 - pressureShare, WRITTEN_DIGITS),
    plasma_pressure_derivative: [],
    plasma_current_derivative: [],
    r_mag: axis.r,
    z_mag: axis.z,
    center: design.referenceRadius,
    b_tor: design.toroidalField,
    ip: design.plasmaCurrent,
    grid_coef: DEFAULT_PACKING,
    boundary_size: DESIGN_RESOLUTION.boundaryPoints,
    profile_size: DESIGN_RESOLUTION.radialNodes,
    external_profiles_size: 0,
    density_mode: 1,
    vertical_stability_mode: 3,
    r_coefficients: [],
    z_coefficients: [],
    control_mode: 0,
    passive_coils: [],
    virtual_stability_key: design.positionControl === 'feedback' ? 0 : 1,
    r_control_coils: controlCircuits.r.map((circuit) => circuit + 1),
    z_control_coils: controlCircuits.z.map((circuit) => circuit + 1),
    r_control_ref: toDigits(100 * axis.r, WRITTEN_DIGITS),
    z_control_ref: toDigits(100 * axis.z, WRITTEN_DIGITS),
    operating_limits: 1,
    supply_delay: 0,
    loop_noise: 0,
    probe_noise: 0,
    noise_seed: 0,
    steps: stepsOf(machine, design),
  };
}
