import { type DraftInput, ignoredFields, ignoredStepFields, isGiven } from './enabling.ts';
import { INPUT_FIELDS, type InputField } from './fields.ts';
import type { Findings } from './findings.ts';
import { withGapsFilled } from './gaps.ts';
import { MAX_TABLE_POINTS } from './limits.ts';
import {
  AVERAGE_PARAMETERS,
  STEP_BLOCKS,
  STEP_FIELDS,
  type StepField,
  TARGETS,
} from './stepFields.ts';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isComment = (key: string): boolean => key.endsWith('_comment');
/** MATLAB writes an array of one element as a number. */
const asArray = (value: unknown): unknown => (typeof value === 'number' ? [value] : value);
const SCALAR_STEP_FIELDS = new Set<string>(['step', ...AVERAGE_PARAMETERS, ...TARGETS]);
const quoted = (key: string): string => JSON.stringify(key.slice(0, 60));

/** Gives a function that reduces a step to the flat fields that the solver reads. */
export function stepTidier(input: DraftInput, findings: Findings): (step: unknown) => unknown {
  const ignored = ignoredStepFields(input);
  const collect = (source: Record<string, unknown>, tidy: Record<string, unknown>): void => {
    for (const key in source) {
      const value = source[key];
      const isBlock = Object.hasOwn(STEP_BLOCKS, key);
      if (!Object.hasOwn(STEP_FIELDS, key)) {
        if (isBlock && isRecord(value)) collect(value, tidy);
        else if (!isComment(key) && (!isBlock || isGiven(value))) {
          findings.warn(`The step key ${quoted(key)} is unknown and is ignored.`);
        }
      } else if (isGiven(value)) {
        const reason = ignored.get(key as StepField);
        if (reason) findings.warn(`${key} is ignored: ${reason}.`);
        else if (key in tidy)
          findings.refuse('steps', `${key} is given twice in a step: in its block and beside it`);
        else tidy[key] = SCALAR_STEP_FIELDS.has(key) ? value : asArray(value);
      }
    }
  };
  return (step) => {
    if (!isRecord(step)) return step;
    const tidy = {};
    collect(step, tidy);
    return tidy;
  };
}

/**
 * Reduces an input to what the solver reads, without comments, nulls, unknown keys or ignored
 * fields.
 */
export function tidyInput(raw: DraftInput, findings: Findings): Record<string, unknown> {
  // MATLAB also writes a list of one step as that step.
  const steps = isRecord(raw.steps) ? [raw.steps] : raw.steps;
  const ignored = ignoredFields({ ...raw, steps });
  const tidy: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(raw)) {
    if (key === 'steps' || isComment(key)) continue;
    const field = key as InputField;
    if (!Object.hasOwn(INPUT_FIELDS, key))
      findings.warn(`The key ${quoted(key)} is unknown and is ignored.`);
    else if (isGiven(value) && !ignored.has(field)) {
      tidy[key] = INPUT_FIELDS[field].kind === 'array' ? asArray(value) : value;
    }
  }
  if (isGiven(steps))
    tidy.steps = Array.isArray(steps)
      ? withGapsFilled(steps.map(stepTidier(raw, findings)), MAX_TABLE_POINTS)
      : steps;
  return tidy;
}
