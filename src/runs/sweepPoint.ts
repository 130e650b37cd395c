/** One run of a sweep. The server and `separatrix sweep` both use it. */
import type { Figures, Parameter } from '../model/api/sweeps.ts';
import { readScenario } from '../model/scenario/compiled.ts';
import type { Flag } from '../model/simulation/flags.ts';
import { figuresOf } from '../model/sweep/figures.ts';
import { type Knob, scenarioKnobs } from '../model/sweep/parameters.ts';
import { InputError } from '../physics/errors.ts';
import { seconds, shortfallsOf } from '../twins/scenarios/shortfalls.ts';
import { InvalidInput, valueOrThrow } from './invalidInput.ts';
import { RecordedRun } from './recordedRun.ts';
import { designOn } from './scenarios.ts';
import { knobsOfInput, machineOf, type SweepBase } from './sweepSubject.ts';

export interface PointOutcome {
  /** A run that failed has figures too, if it got as far as their time. */
  figures?: Figures;
  reason?: string;
  warnings: string[];
  flags: Flag[];
  /** A run that computed no step has no output. */
  steps: number;
}

function varied<Subject>(
  subject: Subject,
  knobs: Knob<Subject>[],
  parameters: Parameter[],
  values: number[],
): Subject {
  return parameters.reduce(
    (changed, { name }, k) => knobs.find((knob) => knob.name === name)!.set(changed, values[k]),
    subject,
  );
}

/** @throws InvalidInput or InputError */
function inputFor({ subject, parameters }: SweepBase, values: number[]): object {
  if ('input' in subject)
    return varied(subject.input, knobsOfInput(subject.input, subject.machine), parameters, values);
  const { scenario, basis } = subject;
  const asked = varied(scenario, scenarioKnobs(scenario, basis.flat_top), parameters, values);
  const design = designOn(basis, valueOrThrow(readScenario(asked)));
  const shortfalls = shortfallsOf(design);
  if (shortfalls.length > 0)
    throw new InputError('The scenario', `cannot be met. ${shortfalls.join(' ')}`);
  return design.input;
}

function* simulatedPoint(
  base: SweepBase,
  values: number[],
  outputPath?: string,
): Generator<void, PointOutcome> {
  const { subject, gridSize, about, time } = base;
  const inputText = JSON.stringify(inputFor(base, values));
  const machine = machineOf(subject);
  const run = new RecordedRun({ machine, gridSize, inputText, stepped: false, outputPath, about });
  const { steps_num, time_step } = run.input;
  const wanted = time === undefined ? steps_num - 1 : Math.round(time / time_step);
  let figures: Figures | undefined;
  let outcome;
  try {
    for (const _ of run.steps()) {
      if (run.completed - 1 === wanted) figures = figuresOf(run.snapshot!);
      yield;
    }
  } finally {
    outcome = run.finish();
  }
  const { completed, warnings, flags, reason } = outcome;
  const tooShort = `The run ends at ${seconds((steps_num - 1) * time_step)}, before the time of the figures.`;
  return {
    figures,
    reason: reason ?? (figures ? undefined : tooShort),
    warnings,
    flags,
    steps: completed,
  };
}

/** Pauses after each step, so that the caller can stop. Values that cannot be run give a failed point. */
export function* runPoint(
  base: SweepBase,
  values: number[],
  outputPath?: string,
): Generator<void, PointOutcome> {
  try {
    return yield* simulatedPoint(base, values, outputPath);
  } catch (error) {
    if (!(error instanceof InvalidInput || error instanceof InputError)) throw error;
    const reason = error instanceof InvalidInput ? error.issues[0].message : error.message;
    return { reason, warnings: [], flags: [], steps: 0 };
  }
}
