/** Writes a designed discharge as an input that users can edit. */
import type { SimulationInput, SimulationStep } from '../../model/simulation/schema.ts';
import { DESIGN_RESOLUTION, type DischargeDesign } from '../../physics/design/dischargeDesign.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { DEFAULT_PACKING } from '../../physics/transport/radialGrid.ts';
import { INPUT_UNITS } from '../../simulator/controlsOf.ts';

/** An input's numbers are written with this many digits. */
export const WRITTEN_DIGITS = 6;

/** A design has at most one heater for each species. */
const HEATER_FIELDS = { electrons: 'ech1', ions: 'inj1' } as const;

function stepsOf({ circuits }: Machine, design: DischargeDesign): SimulationStep[] {
  const steps = new Map<number, SimulationStep>();
  const stepAt = (step: number): SimulationStep =>
    steps.get(step) ?? steps.set(step, { step }).get(step)!;
  for (const { step, value } of design.coilCurrents)
    stepAt(step).signals = circuits.map(({ referenceTurns }, k) =>
      toDigits(referenceTurns * value[k], WRITTEN_DIGITS),
    );
  for (const { step, value } of design.heaters) {
    for (const { species, power, peak, halfWidth, degree } of Object.values(value))
      stepAt(step)[HEATER_FIELDS[species]] = [
        power / INPUT_UNITS.megawatt,
        peak,
        halfWidth,
        degree,
      ];
  }
  if (design.positionControl === 'artificialRZ') stepAt(0).r_evolution = design.axis.r;
  if (design.meanDensity)
    stepAt(0).ne_avg = toDigits(design.meanDensity / INPUT_UNITS.density, WRITTEN_DIGITS);
  return [...steps.values()].sort((a, b) => a.step - b.step);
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
