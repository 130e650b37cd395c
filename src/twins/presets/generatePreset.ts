import type { DischargeDesign } from '../../physics/design/dischargeDesign.ts';
import { designFlatTop } from '../../physics/design/flatTop.ts';
import type { DesignOptions } from '../../physics/design/startingDesign.ts';
import type { PlasmaTarget } from '../../physics/inverse/inverseSolver.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import { MachineModel } from '../../physics/machine/machineModel.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import type { Preset } from '../registry.ts';
import { presetInput } from './presetInput.ts';

const CURRENT_DRIVES: Record<DischargeDesign['currentDrive'], string> = {
  inductive: 'driven by the transformer',
  imposed: 'imposed',
};

const POSITION_CONTROLS: Record<DischargeDesign['positionControl'], string> = {
  feedback: 'feedback on R and Z',
  artificialZ: 'an artificial field holding Z',
  artificialRZ: 'artificial fields holding R and Z',
};

/**
 * A preset that holds the target plasma steady. Its description says how much of the control is real.
 *
 * @throws InputError for a machine that cannot be modelled, and PlasmaFailure if nothing holds the plasma
 */
export function generatePreset(
  machine: Machine,
  target: PlasmaTarget,
  options: DesignOptions = {},
): Preset {
  const design = designFlatTop(new MachineModel(machine), target, options);
  const kiloamperes = toDigits(Math.abs(design.plasmaCurrent) / 1e3, 3);
  const heating = options.heating
    ? `${options.heating / 1e6} MW of electron heating`
    : 'ohmic heating';
  return {
    key: 'flat-top',
    type: 'evolution',
    name: 'Flat top',
    description: `${kiloamperes} kA at ${Math.abs(design.toroidalField)} T with ${heating}, the current ${CURRENT_DRIVES[design.currentDrive]}, and ${POSITION_CONTROLS[design.positionControl]}.`,
    input: presetInput(machine, design),
  };
}

/** The starting equilibrium of a flat top, on its own. */
export function staticPreset({ input }: Preset): Preset {
  const [{ signals, r_evolution }] = input.steps!;
  return {
    key: 'equilibrium',
    type: 'static',
    name: 'Reference equilibrium',
    description:
      'The flat top’s starting equilibrium. Add steps with other coil currents to scan them.',
    input: {
      ...input,
      steps_num: 1,
      time_step: 0,
      ip_fixed_steps: 0,
      vertical_stability_mode: 1,
      steps: [{ step: 0, signals, ...(r_evolution && { r_evolution }) }],
    },
  };
}
