import { REQUIRED_SHAPE_TARGETS, SHAPE_TARGETS } from '../model/simulation/stepFields.ts';
import { feedbackCoils } from '../physics/control/controlCoils.ts';
import { LEGS } from '../physics/design/strikeTargets.ts';
import type { Run } from '../physics/run/run.ts';
import type { StepValues } from './schedule.ts';

/** What a step gives cause to warn of. Each warning has a key, so that a run can keep only its first. */
export function* warningsOf(
  run: Run,
  values: StepValues,
): Generator<[key: string, warning: string]> {
  const { configuration } = run.context;
  const missing = REQUIRED_SHAPE_TARGETS.filter((field) => values[field] === undefined);
  if (missing.length > 0 && SHAPE_TARGETS.some((field) => values[field] !== undefined))
    yield ['shape', `The shape is not controlled while it lacks ${missing.join(', ')}.`];
  for (const leg of LEGS) {
    const lacking = (['r', 'z'] as const)
      .map((part) => `strike_${leg}_${part}_target` as const)
      .filter((field) => values[field] === undefined);
    if (lacking.length === 1)
      yield [leg, `The ${leg} strike point is not controlled while it lacks ${lacking[0]}.`];
  }
  if (run.startedWithCorrection) {
    yield [
      'start',
      'The signals of step 0 hold no plasma near r_mag and z_mag, so the control coils start with a correction.',
    ];
  }
  if (
    run.discharge &&
    run.stability.growthRate === Infinity &&
    feedbackCoils(configuration).length > 0
  ) {
    yield [
      'wall',
      'No conductor slows the vertical instability, so only an ideal feedback, as here, could hold this plasma.',
    ];
  }
}
