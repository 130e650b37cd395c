import { Supplies } from '../control/supplies.ts';
import { EquilibriumSolver } from '../equilibrium/solver.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import type { RunConfiguration } from './configuration.ts';
import type { Controls } from './controls.ts';

/** A run's configuration, with the machine and the solver that all parts of the run share. */
export interface RunContext {
  model: MachineModel;
  configuration: RunConfiguration;
  solver: EquilibriumSolver;
  /** This solver linearises the plasma. The other keeps the Jacobian of the time steps, which saves iterations. */
  probingSolver: EquilibriumSolver;
  supplies: Supplies;
}

export const createContext = (
  model: MachineModel,
  configuration: RunConfiguration,
): RunContext => ({
  model,
  configuration,
  solver: new EquilibriumSolver(model.domain, model.field),
  probingSolver: new EquilibriumSolver(model.domain, model.field),
  supplies: new Supplies(model, configuration.supplies, configuration.hasLimits),
});

/** The magnitude of the vacuum field at the reference radius [T]. */
export const toroidalFieldOf = ({ initial }: RunConfiguration, controls: Controls): number =>
  controls.toroidalField ?? Math.abs(initial.toroidalField);

/** F = |R B_φ| in vacuum [T m]. */
export const vacuumF = (configuration: RunConfiguration, controls: Controls): number =>
  toroidalFieldOf(configuration, controls) * configuration.referenceRadius;
