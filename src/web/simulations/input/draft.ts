/** An input while it is edited. It is kept as it is submitted, with flat steps, and may hold anything. */
import { STEP_BLOCKS } from '../../../model/simulation/stepFields.ts';
import { isRecord } from '../../../model/simulation/tidy.ts';

export type Draft = Record<string, unknown>;
export type DraftStep = Record<string, unknown>;

const BLOCKS = Object.entries(STEP_BLOCKS);

/** A nested block moves to the top of its step, and a null block becomes null fields. */
function flattened(step: DraftStep): DraftStep {
  const nested = BLOCKS.filter(([block]) => step[block] === null || isRecord(step[block]));
  if (nested.length === 0) return step;
  const flat = { ...step };
  for (const [block, fields] of nested) {
    delete flat[block];
    Object.assign(
      flat,
      step[block] ?? Object.fromEntries(fields.map((field) => [field, step[field] ?? null])),
    );
  }
  return flat;
}

/** Undefined when `steps` is something that the tables cannot show. */
export function stepsOf({ steps = [] }: Draft): DraftStep[] | undefined {
  return Array.isArray(steps) && steps.every(isRecord) ? steps : undefined;
}

export const inStepOrder = (steps: DraftStep[]): DraftStep[] =>
  steps.toSorted((a, b) => Number(a.step) - Number(b.step));

/** Takes an input, or a whole request or preset that holds one. */
export function draftFrom(content: unknown): Draft {
  if (!isRecord(content)) throw new Error('An input is a JSON object, in curly brackets.');
  const inner = content.input ?? content.default_input;
  const input = isRecord(inner) && !('steps_num' in content) ? inner : content;
  // MATLAB writes a list of one step as that step.
  const steps = stepsOf({ steps: isRecord(input.steps) ? [input.steps] : input.steps });
  return steps?.length ? { ...input, steps: inStepOrder(steps.map(flattened)) } : input;
}

const listsOnOneLine = (json: string): string =>
  json.replaceAll(/\[\n[-+.\de,\s]*\]/g, (list) =>
    list.replaceAll(/\s/g, '').replaceAll(',', ', '),
  );

export const formatInput = (input: Draft): string => listsOnOneLine(JSON.stringify(input, null, 2));
