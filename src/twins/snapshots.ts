import { PlasmaFailure } from '../physics/errors.ts';
import type { MachineModel } from '../physics/machine/machineModel.ts';
import type { Snapshot } from '../physics/run/outputs.ts';
import { Findings } from '../model/simulation/findings.ts';
import type { SimulationInput } from '../model/simulation/schema.ts';
import { tidyInput } from '../model/simulation/tidy.ts';
import { scheduledSteps } from '../simulator/schedule.ts';
import { Simulation } from '../simulator/simulation.ts';

/** Runs an input, and gives the snapshot of each step. @throws PlasmaFailure */
export function* snapshotsOf(model: MachineModel, input: SimulationInput): Generator<Snapshot> {
  const tidy = tidyInput(input, new Findings()) as SimulationInput;
  const simulation = new Simulation(model, tidy);
  for (const step of scheduledSteps(tidy)) {
    const result = simulation.step(step);
    if (!result.ok) throw new PlasmaFailure(`step ${result.step}: ${result.reason}`);
    yield result.snapshot;
  }
}
