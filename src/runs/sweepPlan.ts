/** Checks a sweep against what it varies, before any of its runs starts. */
import type { Parameter, SweepPlan } from '../model/api/sweeps.ts';
import { settledTime } from '../model/scenario/flatTop.ts';
import { durationOf } from '../model/scenario/quantities.ts';
import { readInput } from '../model/simulation/compiled.ts';
import { type DraftInput, ignoredFields } from '../model/simulation/enabling.ts';
import type { InputField } from '../model/simulation/fields.ts';
import { parameterOf, scenarioKnobs } from '../model/sweep/parameters.ts';
import { pointsOf } from '../model/sweep/sampling.ts';
import { InputError } from '../physics/errors.ts';
import type { Machine } from '../physics/machine/machine.ts';
import { seconds } from '../twins/scenarios/shortfalls.ts';
import { valueOrThrow } from './invalidInput.ts';
import { knobsOfInput, type SweepBase, type SweepSubject } from './sweepSubject.ts';

/**
 * The fields that the input leaves unused are kept, since a sweep of another field can bring them into use.
 *
 * @throws InvalidInput
 */
export function subjectOfInput(raw: unknown, machine: Machine): SweepSubject {
  const { steps } = valueOrThrow(readInput(raw, { coilCount: machine.circuits.length }));
  return { input: { ...(raw as DraftInput), steps: steps! }, machine };
}

export const parametersOf = (subject: SweepSubject): Parameter[] =>
  ('scenario' in subject
    ? scenarioKnobs(subject.scenario, subject.basis.flat_top)
    : knobsOfInput(subject.input, subject.machine)
  ).map(parameterOf);

function parameterNamed(offered: Parameter[], name: string): Parameter {
  const found = offered.find((parameter) => parameter.name === name);
  if (found) return found;
  const some = offered.slice(0, 8).map((parameter) => parameter.name);
  throw new InputError(
    name,
    `cannot be varied: it is unknown, or is a waveform that is 0 throughout. Among those that can are ${some.join(', ')}`,
  );
}

/** A field that no run reads would give equal runs, which would look like a finding. */
function checkUse(subject: SweepSubject, parameters: Parameter[], points: number[][]): void {
  const fields =
    'scenario' in subject
      ? { ...subject.basis.flat_top, virtual_stability_key: 0, ...subject.scenario.settings }
      : subject.input;
  const ignored = points.map((values) =>
    ignoredFields({
      ...fields,
      ...Object.fromEntries(parameters.map(({ name }, k) => [name, values[k]])),
    }),
  );
  const unused = parameters.find(({ name }) => ignored.every((set) => set.has(name as InputField)));
  if (unused)
    throw new InputError(unused.name, 'has no effect with the other settings as they are');
}

function timeFor(subject: SweepSubject, { time }: SweepPlan): number | undefined {
  if (time === undefined) return 'scenario' in subject ? settledTime(subject.scenario) : undefined;
  const duration =
    'scenario' in subject
      ? durationOf(subject.scenario)
      : (Number(subject.input.steps_num) - 1) * Number(subject.input.time_step);
  if (duration === 0) throw new InputError('time', 'cannot be given for a run without time');
  if (time < 0 || time > duration * (1 + 1e-9))
    throw new InputError('time', `must be from 0 to ${seconds(duration)}, when the pulse ends`);
  return time;
}

/** @throws InputError */
export function planSweep(
  subject: SweepSubject,
  plan: SweepPlan,
): Pick<SweepBase, 'parameters' | 'time'> & { points: number[][] } {
  const offered = parametersOf(subject);
  const parameters = plan.parameters.map(({ name }) => parameterNamed(offered, name));
  const points = pointsOf(plan);
  checkUse(subject, parameters, points);
  return { parameters, time: timeFor(subject, plan), points };
}
