/** An input while it is edited. It is kept as it is submitted, with flat steps, and may hold anything. */
import { isGiven } from '../../../model/simulation/enabling.ts';
import { STEP_BLOCKS } from '../../../model/simulation/stepFields.ts';
import { isRecord } from '../../../model/simulation/tidy.ts';

export type Draft = Record<string, unknown>;
export type DraftStep = Record<string, unknown>;

const BLOCKS = Object.entries(STEP_BLOCKS);

/** A nested block moves to the top of its step, and a null block becomes null fields. */
function flattened(step: DraftStep): DraftStep {
  const isFlat = (key: string): boolean => isGiven(step[key]);
  // A value that is given both ways stays so, for validation to flag.
  const nested = BLOCKS.filter(
    ([block]) =>
      step[block] === null || (isRecord(step[block]) && !Object.keys(step[block]).some(isFlat)),
  );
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

const BLOCK_OF = new Map(
  BLOCKS.flatMap(([block, fields]) =>
    fields.flatMap((field) => [field, `${field}_comment`]).map((key) => [key, block]),
  ),
);

/**
 * Reverses `flattened`: fields go into their blocks, and a block whose every field is null becomes
 * null.
 */
function inBlocks(step: DraftStep): DraftStep {
  const top: [string, unknown][] = [];
  const blocks: Record<string, DraftStep | null> = {};
  for (const [key, value] of Object.entries(step)) {
    const block = BLOCK_OF.get(key);
    if (block && !(block in step)) (blocks[block] ??= {})[key] = value;
    else top.push([key, value]);
  }
  for (const [block, fields] of BLOCKS) {
    const isNull = (field: string): boolean =>
      step[field] === null && !(`${field}_comment` in step);
    if (blocks[block] && fields.every(isNull)) blocks[block] = null;
  }
  return { ...Object.fromEntries(top), ...blocks };
}

/** The steps of a draft, or undefined when `steps` is something that the tables cannot show. */
export function stepsOf({ steps = [] }: Draft): DraftStep[] | undefined {
  return Array.isArray(steps) && steps.every(isRecord) ? steps : undefined;
}

export const inStepOrder = (steps: DraftStep[]): DraftStep[] =>
  steps.toSorted((a, b) => Number(a.step) - Number(b.step));

/** The steps of a file that holds nothing else: a list of steps, or one step. */
export function stepsAlone(content: unknown): unknown[] | undefined {
  const steps: unknown[] = Array.isArray(content) ? content : [content];
  const isStep = (item: unknown): boolean =>
    isRecord(item) && 'step' in item && !('steps_num' in item);
  return steps.length > 0 && steps.every(isStep) ? steps : undefined;
}

/** The draft of an input, or of a whole request or preset that holds one. */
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

/** The text of the JSON editor, in which each step has its blocks. `draftFrom` reads it back. */
export function formatDraft(draft: Draft): string {
  const steps = stepsOf(draft);
  return formatInput(steps?.length ? { ...draft, steps: steps.map(inBlocks) } : draft);
}
