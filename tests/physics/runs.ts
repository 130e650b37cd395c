import { readInput } from '../../src/model/simulation/compiled.ts';
import { MU0 } from '../../src/physics/constants.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { Simulation } from '../../src/simulator/simulation.ts';
import { scheduledSteps } from '../../src/simulator/schedule.ts';
import { findTwin, presetsOf } from '../../src/twins/registry.ts';

/** An elongated single null of 1.5 MA, with a growth rate of about 160/s. A coarse grid keeps it quick. */
export const machine = findTwin('hl3').machine;
export const preset = presetsOf('hl3')[0].input;
export const signals = preset.steps[0].signals;
export const model = new MachineModel(machine, 33);

export function accepted(raw, coilCount) {
  const { value, issues } = readInput(raw, { coilCount });
  if (!value) throw new Error(JSON.stringify(issues));
  return value;
}

/** Runs an input until it ends or fails. */
export function simulate(on, raw) {
  const input = accepted(raw, on.machine.circuits.length);
  const run = new Simulation(on, input);
  const frames = [];
  let failure;
  for (const step of scheduledSteps(input)) {
    const result = run.step(step);
    if (!result.ok) {
      failure = result;
      break;
    }
    frames.push(result.snapshot);
  }
  const trace = (name) => frames.map((frame) => frame.scalars[name]);
  return { run, frames, failure, trace, first: frames[0], last: frames.at(-1) };
}

/** A short run at constant signals, with changed fields, additions to step 0, and later steps. */
export const variedInput = (fields = {}, start = {}, ...later) => ({
  ...preset,
  steps_num: 6,
  steps: [{ step: 0, signals, ...start }, ...later],
  ...fields,
});

/** The same, run; it must end well. */
export function vary(...changes) {
  const outcome = simulate(model, variedInput(...changes));
  if (outcome.failure) throw new Error(outcome.failure.reason);
  return outcome;
}

export const relativeError = (actual, expected) => Math.abs(actual / expected - 1);

/** The poloidal beta of the temperatures and densities, where `beta_p` is that of the equilibrium's p′. */
export function kineticBetaP({ scalars }) {
  return (4 * (scalars.w_thermal / 1.5)) / (MU0 * scalars.r_geo * scalars.ip ** 2);
}

/** The growth rate of a run that starts from a snapshot's p′, FF′ and coil currents, and so measures it afresh. */
export function freshGrowthRate(on, input, { scalars, profiles, coilCurrents }) {
  const { r_mag, z_mag, ip } = scalars;
  const own = on.machine.circuits.map(({ referenceTurns }, k) => referenceTurns * coilCurrents[k]);
  return simulate(on, {
    ...input,
    r_mag,
    z_mag,
    ip,
    steps_num: 1,
    operating_limits: 0,
    param_mode: 6,
    rho_initial: [...profiles.psi_n],
    plasma_pressure_derivative: [...profiles.pprime],
    plasma_current_derivative: [...profiles.ffprime],
    steps: [{ step: 0, signals: own }],
  }).first.growthRate;
}
