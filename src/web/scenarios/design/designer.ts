/** Finds a scenario's equilibria and designs. This runs in a worker. */
import type { Design, DesignBasis } from '../../../model/api/scenarios.ts';
import type { Scenario } from '../../../model/scenario/schema.ts';
import { readInputWith } from '../../../model/simulation/readInput.ts';
import validators from '../../../model/simulation/schema.ts?validators';
import { InputError, PlasmaFailure } from '../../../physics/errors.ts';
import type { InverseResult } from '../../../physics/inverse/inverseSolver.ts';
import { MachineModel } from '../../../physics/machine/machineModel.ts';
import { equilibriumFinder } from '../../../twins/scenarios/cursorEquilibrium.ts';
import { designScenario, type ScenarioDesign } from '../../../twins/scenarios/designScenario.ts';
import { reportOf } from '../../../twins/scenarios/margins.ts';
import { shortfallsOf } from '../../../twins/scenarios/shortfalls.ts';
import { type FluxLines, fluxLinesOf } from '../../charts/fluxLines.ts';

export type Equilibrium =
  | (FluxLines & Pick<InverseResult, 'axis' | 'limited' | 'q95' | 'strikePoints'>)
  | { failure: string };

/** A design that the scenario's settings or shapes rule out has only a `refusal`. */
export type Outcome = Design & { refusal?: string };

export interface Designer {
  open(basis: DesignBasis): void;
  equilibrium(scenario: Scenario, time: number): Equilibrium;
  design(scenario: Scenario): Outcome;
  isMet(scenario: Scenario): boolean;
}

function explain(error: unknown): string {
  if (error instanceof InputError) return `${error.message.replace(/\.$/, '')}.`;
  if (error instanceof PlasmaFailure) return `No equilibrium: ${error.message}.`;
  throw error;
}

export function createDesigner(): Designer {
  let basis: DesignBasis;
  let findEquilibrium: ReturnType<typeof equilibriumFinder>;
  let model: MachineModel | undefined;

  const designOf = (scenario: Scenario): ScenarioDesign =>
    designScenario(basis, (model ??= new MachineModel(basis.machine)), scenario, (raw) =>
      readInputWith(validators.inputSchema, raw),
    );

  return {
    open(given) {
      basis = given;
      findEquilibrium = equilibriumFinder(given);
    },
    equilibrium(scenario, time) {
      try {
        const result = findEquilibrium(scenario, time);
        return {
          ...fluxLinesOf(result),
          axis: result.axis,
          limited: result.limited,
          q95: result.q95,
          strikePoints: result.strikePoints,
        };
      } catch (error) {
        return { failure: explain(error) };
      }
    },
    design(scenario) {
      try {
        return reportOf(designOf(scenario));
      } catch (error) {
        return { shortfalls: [], refusal: explain(error) };
      }
    },
    isMet: (scenario) => shortfallsOf(designOf(scenario)).length === 0,
  };
}
