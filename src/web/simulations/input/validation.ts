import type { Issue } from '../../../model/simulation/findings.ts';
import { readInputWith, readStepWith, type Reading } from '../../../model/simulation/readInput.ts';
import type { SimulationInput } from '../../../model/simulation/schema.ts';
import validators from '../../../model/simulation/schema.ts?validators';
import { stepsOf, type Draft, type DraftStep } from './draft.ts';

export const checkInput = (draft: Draft, coilCount: number): Reading<SimulationInput> =>
  readInputWith(validators.inputSchema, draft, { coilCount });

/**
 * Checks the fields outside the steps. Only the first step bears on them, so this costs the same
 * with 30,000 steps.
 */
export function checkFields(draft: Draft, coilCount: number): Issue[] {
  return checkInput(
    { ...draft, steps: stepsOf(draft)?.filter(({ step }) => step === 0) },
    coilCount,
  ).issues;
}

export const checkStep = (step: DraftStep, draft: Draft, coilCount: number): Issue[] =>
  readStepWith(validators.stepSchema, step, {
    input: { ...draft, external_profiles_size: 0 },
    coilCount,
  }).issues;

/** The first message about `path` or a part of it. */
export const messageAt = (issues: Issue[], path: string): string | undefined =>
  issues.find((issue) => issue.path === path || issue.path.startsWith(`${path}.`))?.message;
