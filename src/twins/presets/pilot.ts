import type { Point } from '../../geometry/polygon.ts';
import type { Frame, StepResult } from '../../model/simulation/output.ts';
import { tidyInput } from '../../model/simulation/tidy.ts';
import { Findings } from '../../model/simulation/findings.ts';
import type { SimulationInput, SimulationStep } from '../../model/simulation/schema.ts';
import { MU0, TWO_PI } from '../../physics/constants.ts';
import { PlasmaFailure } from '../../physics/errors.ts';
import { BoundedLeastSquares } from '../../physics/inverse/boundedLeastSquares.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import { dot, tabulate } from '../../physics/numerics/vectors.ts';
import { Run } from '../../physics/run/run.ts';
import { scheduledSteps } from '../../physics/run/schedule.ts';
import { rounded } from './startingInput.ts';

/** As `readInput` would give it, without the compiled schema that a browser worker cannot have. */
const tidy = (input: SimulationInput): SimulationInput =>
  tidyInput(input, new Findings()) as SimulationInput;

function frameOf(result: StepResult): Frame {
  if (!result.ok) throw new PlasmaFailure(`step ${result.step}: ${result.reason}`);
  return result.frame;
}

/** The frames of an input, one by one. @throws PlasmaFailure */
export function* framesOf(model: MachineModel, input: SimulationInput): Generator<Frame> {
  const readable = tidy(input);
  const run = new Run(model, readable);
  for (const step of scheduledSteps(readable)) yield frameOf(run.step(step));
}

/** The mean flux [Wb] on a boundary per ampere-turn of each circuit, and the ampere-turns that add 1 Wb evenly. */
function transformer(
  { machine, field, domain }: MachineModel,
  boundary: Point[],
  idle: readonly string[],
) {
  const { circuits } = machine;
  const rows = boundary.map(([r, z]) => {
    const response = field.response(domain.sampler.stencil(r, z, 'value'));
    return tabulate(circuits.length, (k) => (TWO_PI * response[k]) / circuits[k].referenceTurns);
  });
  const linkage = tabulate(
    circuits.length,
    (k) => rows.reduce((sum, row) => sum + row[k], 0) / rows.length,
  );
  const damping = circuits.map(() => 2e-3 * MU0 * boundary[0][0]);
  const limits = circuits.map(({ name }) => (idle.includes(name) ? 0 : Infinity));
  const even = new BoundedLeastSquares(rows, damping, limits).solve(tabulate(rows.length, () => 1));
  return { linkage, swing: even.map((signal) => signal / dot(linkage, even)) };
}

export interface Plan {
  /** Circuits that take no part in shaping or driving the plasma. */
  idle?: readonly string[];
  /** The last plasma current over the first; the ramp is linear. */
  currentRatio?: number;
}

const STEPS_PER_KEY = 10;
/** The share of the current's error that each key corrects. */
const CORRECTION = 0.6;

/**
 * Flies a run as an operator would, swinging the transformer's flux to keep Ip on its plan, and
 * writes down the signals as steps that repeat that run.
 *
 * @throws PlasmaFailure
 */
export function pilot(
  model: MachineModel,
  input: SimulationInput,
  { idle = [], currentRatio = 1 }: Plan,
): { input: SimulationInput; frames: Frame[] } {
  const readable = tidy(input);
  const run = new Run(model, readable);
  const schedule = [...scheduledSteps(readable)];
  const frames = [frameOf(run.step(schedule[0]))];
  const start = Float64Array.from(schedule[0].signals!);
  const { linkage, swing } = transformer(model, frames[0].boundary, idle);
  const last = input.steps_num - 1;
  const scaleAt = (step: number): number => 1 + ((currentRatio - 1) * step) / last;
  const steps = new Map<number, SimulationStep>(input.steps!.map((step) => [step.step, step]));
  const startFlux = dot(linkage, start);
  let flux = startFlux;
  let signals = schedule[0].signals!;
  for (let from = 0; from < last; from += STEPS_PER_KEY) {
    const to = Math.min(from + STEPS_PER_KEY, last);
    const { ip, v_loop, r_geo, area, li } = frames[from].scalars;
    const inductance =
      MU0 * r_geo * (Math.log((8 * r_geo) / Math.sqrt(area / Math.PI)) - 2 + li / 2);
    const rise =
      Math.abs(input.ip) * (scaleAt(to) - scaleAt(from)) +
      CORRECTION * (Math.abs(input.ip) * scaleAt(from) - Math.abs(ip));
    flux -= inductance * rise + Math.sign(ip) * v_loop * (to - from) * input.time_step;
    const before = signals;
    signals = Array.from(start, (signal, k) =>
      rounded(scaleAt(to) * signal + swing[k] * (flux - scaleAt(to) * startFlux)),
    );
    steps.set(to, { ...steps.get(to), step: to, signals });
    for (let step = from + 1; step <= to; step++) {
      const between = signals.map(
        (signal, k) => before[k] + ((step - from) / (to - from)) * (signal - before[k]),
      );
      frames.push(frameOf(run.step({ ...schedule[step], signals: between })));
    }
  }
  return {
    input: { ...input, steps: [...steps.values()].toSorted((a, b) => a.step - b.step) },
    frames,
  };
}
