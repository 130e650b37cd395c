/**
 * Describes an issue in the words of the step tables, with step numbers and coil names in place of
 * list indices.
 */
import type { Issue } from '../../../model/simulation/findings.ts';
import { HEATER_VALUES, STEP_FIELDS } from '../../../model/simulation/stepFields.ts';
import { BLOCKS, type Block } from '../steps/blocks.ts';
import { cellText } from './cellText.ts';
import { stepsOf, type Draft } from './draft.ts';

export interface PlacedIssue {
  /** The table in which the issue can be corrected, if it is in a step. */
  block?: Block;
  /** The issue's place and its message. */
  text: string;
}

function columnName(block: Block, field: string, index: number, circuits: string[]): string[] {
  const { label } = STEP_FIELDS[field as keyof typeof STEP_FIELDS];
  if (block.name === 'signals') return circuits[index] ? [circuits[index]] : [];
  if (Number.isNaN(index)) return [label];
  return [label, block.name === 'heating' ? HEATER_VALUES[index] : `value ${index + 1}`];
}

export function placeIssues(issues: Issue[], draft: Draft, circuits: string[]): PlacedIssue[] {
  const steps = stepsOf(draft) ?? [];
  return issues.map(({ path, message }) => {
    const [root, place, field, index] = path.split('.');
    const step = root === 'steps' ? steps[Number(place)] : undefined;
    if (!step) {
      const block = root === 'steps' ? BLOCKS[0] : undefined;
      return { block, text: `${block?.title ?? (path || 'input')} - ${message}` };
    }
    const owner = BLOCKS.find(({ fields }) => (fields as readonly string[]).includes(field));
    const block =
      owner ?? BLOCKS.find(({ fields }) => fields.some((own) => own in step)) ?? BLOCKS[0];
    const column = owner ? columnName(owner, field, Number(index), circuits) : [];
    const where = [block.title, `step ${cellText(step.step) || 'without a number'}`, ...column];
    return { block, text: `${where.join(', ')} - ${message}` };
  });
}
