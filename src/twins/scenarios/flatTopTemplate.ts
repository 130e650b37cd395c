import type { DesignBasis } from '../../model/api/scenarios.ts';
import { shapeOfBoundary } from '../../model/scenario/boundaryShape.ts';
import { type Scenario, SCENARIO_SCHEMA } from '../../model/scenario/schema.ts';
import type { SimulationInput } from '../../model/simulation/schema.ts';
import { InputError } from '../../physics/errors.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { INPUT_UNITS } from '../../simulator/controlsOf.ts';
import { Simulation } from '../../simulator/simulation.ts';
import type { InputReader } from './designScenario.ts';

const peakHeating = ({ steps }: SimulationInput): number =>
  INPUT_UNITS.megawatt * Math.max(...steps!.map(({ ech1 }) => ech1?.[0] ?? 0));

/** A scenario that holds the plasma of a twin's first preset, for as long as that does. */
export function flatTopTemplate(
  twin: string,
  { flat_top: input }: DesignBasis,
  model: MachineModel,
  readInput: InputReader,
): Scenario {
  const tidy = readInput(input).value!;
  const start = new Simulation(model, tidy).step(tidy.steps![0]);
  if (!start.ok) throw new InputError("The twin's first preset", `has no plasma. ${start.reason}`);
  const { boundary, scalars } = start.snapshot;
  const shape = shapeOfBoundary(boundary);
  const duration = toDigits((input.steps_num - 1) * input.time_step, 2);
  const heating = peakHeating(input);
  return {
    schema: SCENARIO_SCHEMA,
    twin,
    b_tor: input.b_tor,
    points: [
      {
        time: 0,
        ip: input.ip,
        ne_avg: toDigits(scalars.ne_avg, 2),
        ...(heating > 0 && { p_electrons: heating }),
        shape: scalars.diverted ? shape : { ...shape, x_points: 'none' },
      },
      { time: duration },
    ],
  };
}
