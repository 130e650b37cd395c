/** What a run can take over from the run at whose step it starts. */
import { ignoredStepFields } from '../model/simulation/enabling.ts';
import type { SimulationInput } from '../model/simulation/schema.ts';
import { InputError } from '../physics/errors.ts';
import { radialGridOf } from './configureTransport.ts';
import type { StepValues } from './schedule.ts';

/** These fields have no part in a run's configuration. */
const UNCONFIGURED = new Set(['steps', 'steps_num', 'loop_noise', 'probe_noise', 'noise_seed']);

const settingsOf = (input: SimulationInput): string =>
  JSON.stringify(
    input,
    Object.keys(input)
      .filter((field) => !UNCONFIGURED.has(field))
      .toSorted(),
  );

export const haveSameSettings = (a: SimulationInput, b: SimulationInput): boolean =>
  settingsOf(a) === settingsOf(b);

/** @throws InputError if `input` cannot go on from a plasma of `origin` */
export function checkContinuation(origin: SimulationInput, input: SimulationInput): void {
  for (const field of ['profile_size', 'grid_coef', 'boundary_size'] as const) {
    if (input[field] !== origin[field])
      throw new InputError(
        field,
        `must be ${origin[field] ?? 'left out'}, as in the run that this one starts from`,
      );
  }
  if (radialGridOf(input).rho.join() !== radialGridOf(origin).rho.join())
    throw new InputError(
      'h_mode',
      'and pedestal_rho place the radial grid, which must be that of the run that this one starts from. To allow for a later H-mode, give that run h_mode 2 and an lh_time beyond its end',
    );
  for (const field of ['ip', 'b_tor'] as const) {
    if (input[field] * origin[field] < 0)
      throw new InputError(
        field,
        'must have the same sign as in the run that this one starts from',
      );
  }
}

/** The values in force in `origin` that still mean the same under `input`. */
export function inheritedValues(
  values: StepValues,
  origin: SimulationInput,
  input: SimulationInput,
): StepValues {
  const dropped = new Set<string>(ignoredStepFields(input).keys());
  if ((origin.control_mode === 1) !== (input.control_mode === 1)) dropped.add('signals');
  return Object.fromEntries(Object.entries(values).filter(([field]) => !dropped.has(field)));
}
