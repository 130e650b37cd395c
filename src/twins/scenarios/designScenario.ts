import { distance, nearestOnOutline, type Polygon } from '../../geometry/polygon.ts';
import type { DesignBasis } from '../../model/api/scenarios.ts';
import { currentSign, durationOf, keysOf } from '../../model/scenario/quantities.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { DESIGNED_FIELDS } from '../../model/scenario/settings.ts';
import { MAX_STEPS } from '../../model/simulation/limits.ts';
import type { Reading } from '../../model/simulation/readInput.ts';
import type { SimulationInput, SimulationStep } from '../../model/simulation/schema.ts';
import { LEGS } from '../../physics/design/strikeTargets.ts';
import { InputError } from '../../physics/errors.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import { designPulse, type Pulse } from '../../physics/pulse/designPulse.ts';
import { type SliceMargins, sliceMargins } from '../../physics/pulse/margins.ts';
import { createContext, type RunContext } from '../../physics/run/context.ts';
import { configure } from '../../simulator/configure.ts';
import { controlsOf } from '../../simulator/controlsOf.ts';
import { misplacedShape } from '../../simulator/explanations.ts';
import {
  axisFields,
  nearerSide,
  onLimiter,
  startingFields,
  targetStep,
  written,
} from './scenarioInput.ts';
import { slicedSteps, timeStepFor } from './slicing.ts';
import { type Asked, waveformsOf } from './waveforms.ts';

export interface ScenarioDesign {
  context: RunContext;
  pulse: Pulse;
  margins: SliceMargins[];
  /** What the scenario asks for at each slice, also beyond the first that has no equilibrium. */
  asked: (Asked & { time: number })[];
  /** The input that runs through the slices. It has no steps if there are none. */
  input: SimulationInput;
}

/** Node compiles the input's schema itself, and a page gets it compiled, so each brings its own reader. */
export type InputReader = (raw: unknown) => Reading<SimulationInput>;

function checkSettings(scenario: Scenario): void {
  const { settings = {} } = scenario;
  const designed = DESIGNED_FIELDS.find((field) => field in settings);
  if (designed) throw new InputError(`settings.${designed}`, 'is set by the designer');
  const duration = durationOf(scenario);
  const { time_step: timeStep = duration } = settings;
  if (typeof timeStep !== 'number' || timeStep > duration || !(timeStep * MAX_STEPS > duration))
    throw new InputError(
      'settings.time_step',
      `must divide the pulse into 1 to ${MAX_STEPS - 1} steps`,
    );
}

/** A strike point may lie this share of the minor radius from the limiter, and is then moved on to it. */
const MAX_STRIKE_GAP = 0.25;

function checkStrikes(limiter: Polygon, scenario: Scenario): void {
  const { at } = waveformsOf(scenario);
  for (const leg of LEGS) {
    const names = [`strike_${leg}_r`, `strike_${leg}_z`] as const;
    const keys = names.map((name) => keysOf(scenario, name));
    const lacking = names.filter((_, k) => keys[k].length === 0);
    if (lacking.length === 1)
      throw new InputError(`shape.${lacking[0]}`, `is needed to place the ${leg} strike point`);
    for (const [time] of keys.flat()) {
      const { shape, strikes } = at(time);
      const [r, z] = nearestOnOutline(limiter, strikes[leg]!);
      if (distance([r, z], strikes[leg]!) > MAX_STRIKE_GAP * shape.a)
        throw new InputError(
          `The ${leg} strike point`,
          `at ${time} s is not on the limiter, whose nearest point has R = ${r.toFixed(3)} m and Z = ${z.toFixed(3)} m`,
        );
    }
  }
}

/** Reads an input as a run would. A warning is refused too, since a misspelt setting would change the design. */
function accepted({ value, issues, warnings }: Reading<SimulationInput>): SimulationInput {
  const faults = [...issues.map(({ message }) => message), ...warnings];
  if (!value || faults.length > 0) throw new InputError('settings', `cannot be used. ${faults[0]}`);
  return value;
}

function designedStep(
  { machine }: MachineModel,
  step: SimulationStep,
  { currents: planned, plasma: { equilibrium } }: Pulse['slices'][number],
): SimulationStep {
  const { r, z } = equilibrium.topology.axis;
  // No feedback acts at step 0, so its signals have what the position loops add to the plan.
  const currents = step.step === 0 ? equilibrium.currents : planned;
  return {
    ...step,
    signals: machine.circuits.map(({ referenceTurns }, k) => written(referenceTurns * currents[k])),
    r_evolution: written(r),
    z_evolution: written(z),
  };
}

/**
 * @param scenario As `readScenario` gives it.
 * @throws InputError if its settings or its shapes do not suit the twin
 */
export function designScenario(
  { machine, flat_top, idle }: DesignBasis,
  model: MachineModel,
  scenario: Scenario,
  readInput: InputReader,
): ScenarioDesign {
  checkSettings(scenario);
  checkStrikes(machine.limiter, scenario);
  const { at, corners } = waveformsOf(scenario);
  const sign = currentSign(scenario);
  const timeStep = (scenario.settings?.time_step as number | undefined) ?? timeStepFor(corners);
  const numbers = slicedSteps(corners, at, timeStep);
  const asked = numbers.map((step) => ({ ...at(step * timeStep), time: step * timeStep }));
  const { limiter } = machine;
  // One side serves the whole pulse, so that the target cannot jump to the other.
  const side = nearerSide(limiter, asked[0].shape);
  const placed = asked.map((one) => ({
    ...one,
    shape: onLimiter(limiter, one.shape, side),
  }));
  const signals = machine.circuits.map(() => 0);
  const steps = placed.map((one, k) => ({
    ...targetStep(flat_top, numbers[k], one, sign),
    signals,
  }));
  const misplaced = steps.map((step) => misplacedShape(model.grid, step)).findLast(Boolean);
  if (misplaced) throw new InputError('shape', `cannot be used. ${misplaced}`);
  const fields = {
    ...startingFields(flat_top, scenario, placed[0], sign),
    ...scenario.settings,
    time_step: timeStep,
    steps_num: numbers.at(-1)! + 1,
  };

  const context = createContext(model, configure(model, accepted(readInput({ ...fields, steps }))));
  const requests = placed.map((one, k) => ({ ...one, controls: controlsOf(context, steps[k]) }));
  const pulse = designPulse(context, requests, idle);
  const designedSteps = pulse.slices.map((slice, k) => designedStep(model, steps[k], slice));
  return {
    context,
    pulse,
    margins: sliceMargins(context, pulse),
    asked,
    input: {
      ...fields,
      steps_num: (designedSteps.at(-1)?.step ?? 0) + 1,
      ...(designedSteps[0] &&
        axisFields(designedSteps[0].r_evolution!, designedSteps[0].z_evolution!)),
      steps: designedSteps,
    },
  };
}
