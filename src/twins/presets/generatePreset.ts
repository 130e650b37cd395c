import type { Machine } from '../../model/simulation/machine.ts';
import type { Frame } from '../../model/simulation/output.ts';
import type { SimulationInput } from '../../model/simulation/schema.ts';
import { InputError, orFailure, PlasmaFailure } from '../../physics/errors.ts';
import { InverseSolver, type PlasmaTarget } from '../../physics/inverse/inverseSolver.ts';
import { MachineModel } from '../../physics/machine/machineModel.ts';
import { clamp } from '../../physics/numerics/vectors.ts';
import type { Preset } from '../registry.ts';
import { framesOf, pilot, type Plan } from './pilot.ts';
import { rounded, startingInput } from './startingInput.ts';

export interface PresetOptions extends Plan {
  /** Electron heating [MW]. */
  heating?: number;
  /** Fields that take the place of the generated ones. */
  fields?: Partial<SimulationInput>;
}

function inputFor(
  model: MachineModel,
  target: PlasmaTarget,
  { idle = [], heating, fields }: PresetOptions,
): SimulationInput {
  const { machine } = model;
  const circuits = machine.circuits.map((one) =>
    idle.includes(one.name) ? { ...one, maxCurrent: 0 } : one,
  );
  const input = startingInput(
    model,
    target,
    new InverseSolver().solve({ ...machine, circuits }, target),
  );
  if (heating) input.steps![0].ech1 = [heating, 0.2, 0.3, 2];
  return { ...input, ...fields };
}

const pinned = ({ steps, r_mag }: SimulationInput): Partial<SimulationInput> => ({
  virtual_stability_key: 1,
  steps: [{ ...steps![0], r_evolution: r_mag }],
});

/**
 * Step 0 of a preset, from the inverse solver. Unless the target sets its pressure, that is what the
 * heating sustains in a short trial, so that the run starts near its steady state.
 */
export function designedInput(
  model: MachineModel,
  target: PlasmaTarget,
  options: PresetOptions,
): SimulationInput {
  const input = inputFor(model, target, options);
  if (target.pressureShare !== undefined) return input;
  const trial = {
    ...input,
    ...pinned(input),
    steps_num: 25,
    ip_fixed_steps: 25,
    time_step: 4 * input.time_step,
  };
  const settled = orFailure(() => {
    const pressures = Array.from(framesOf(model, trial), ({ scalars }) => scalars.beta_p);
    const pressureShare = rounded(
      clamp((input.beta_p! * pressures.at(-1)!) / pressures[0], 0.03, 0.9),
      2,
    );
    return inputFor(model, { ...target, pressureShare }, options);
  });
  return settled instanceof PlasmaFailure ? input : settled;
}

function checkSteady(frames: Frame[]): void {
  const start = frames[0].scalars;
  for (const { scalars } of frames) {
    const moved =
      Math.hypot(scalars.r_mag - start.r_mag, scalars.z_mag - start.z_mag) / start.minor_radius;
    if (moved > 0.1) throw new PlasmaFailure('the axis does not stay in place');
    if (Math.abs(scalars.ip / start.ip - 1) > 0.04)
      throw new PlasmaFailure('the plasma current does not stay at its value');
    if (Math.abs(scalars.area / start.area - 1) > 0.15)
      throw new PlasmaFailure('the plasma does not keep its size');
  }
}

interface Scheme {
  says: string;
  fields(input: SimulationInput): Partial<SimulationInput>;
  inductive: boolean;
}

const POSITION_SCHEMES = [
  { says: 'feedback on R and Z', fields: () => ({}) },
  { says: 'an artificial field holding Z', fields: () => ({ virtual_stability_key: 1 as const }) },
];

/** From the most real to the most forgiving. */
const SCHEMES: Scheme[] = [
  ...POSITION_SCHEMES.flatMap((scheme) =>
    [true, false].map((inductive) => ({ ...scheme, inductive })),
  ),
  { says: 'artificial fields holding R and Z', inductive: false, fields: pinned },
];

function tried(
  model: MachineModel,
  designed: SimulationInput,
  scheme: Scheme,
  plan: Plan,
): SimulationInput {
  const input = { ...designed, ...scheme.fields(designed) };
  if (!scheme.inductive) input.ip_fixed_steps = input.steps_num;
  const flown = scheme.inductive
    ? pilot(model, input, plan)
    : { input, frames: [...framesOf(model, input)] };
  checkSteady(flown.frames);
  return flown.input;
}

/**
 * A run that holds the target plasma steady from start to end, proved by running it. It drives the
 * current by induction and the position by feedback where the machine can, and says so where it cannot.
 * It takes a few seconds.
 *
 * @throws InputError for a machine that cannot be modelled, and PlasmaFailure if nothing holds the plasma
 */
export function generatePreset(
  machine: Machine,
  target: PlasmaTarget,
  options: PresetOptions = {},
): Preset {
  const model = new MachineModel(machine);
  const designed = designedInput(model, target, options);
  let failure: unknown;
  for (const scheme of SCHEMES) {
    try {
      const input = tried(model, designed, scheme, options);
      const drive = scheme.inductive ? 'driven by the transformer' : 'imposed';
      const heating = options.heating
        ? `${options.heating} MW of electron heating`
        : 'ohmic heating';
      const description = `${Number((Math.abs(input.ip) / 1e3).toPrecision(3))} kA at ${Math.abs(input.b_tor)} T with ${heating}, the current ${drive}, and ${scheme.says}.`;
      return { key: 'flat-top', type: 'evolution', name: 'Flat top', description, input };
    } catch (error) {
      // An input error here is a choice of control coils that this machine cannot honour.
      if (!(error instanceof PlasmaFailure || error instanceof InputError)) throw error;
      failure = error;
    }
  }
  throw failure;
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
