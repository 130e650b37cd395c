/** The step tables. Each shows the steps that hold any of its fields, null or not. */
import {
  AVERAGE_PARAMETERS,
  HEATER_VALUES,
  HEATERS,
  STEP_BLOCKS,
  STEP_FIELDS,
  type Heater,
  type StepField,
} from '../../../model/simulation/stepFields.ts';
import type { Draft } from '../input/draft.ts';

export interface Block {
  name: 'signals' | keyof typeof STEP_BLOCKS;
  title: string;
  fields: readonly StepField[];
  comment: string;
}

export interface Column {
  field: StepField;
  /** The place in the field's array, where a cell is one of its values. */
  index?: number;
  isList?: boolean;
  label: string;
  unit: string;
}

export const BLOCKS: Block[] = [
  {
    name: 'signals',
    title: 'Signals',
    fields: ['signals'],
    comment: `${STEP_FIELDS.signals.comment} ${STEP_FIELDS.step.comment}`,
  },
  {
    name: 'heating',
    title: 'Heating',
    fields: HEATERS,
    comment:
      'ECH heats the electrons and INJ the ions. The power is spread as 1 − |(ρ − peak)/half-width|^degree.',
  },
  {
    name: 'average_parameters',
    title: 'Overwrite Externally',
    fields: AVERAGE_PARAMETERS,
    comment: 'A value given here is imposed, in place of the calculated or the starting one.',
  },
  {
    name: 'targets',
    title: 'Feedback Targets',
    fields: STEP_BLOCKS.targets,
    comment:
      'Feedback corrects the signals to reach these. The shape needs its two radii, its height and its elongation.',
  },
  {
    name: 'external_profiles',
    title: 'External Profiles',
    fields: STEP_BLOCKS.external_profiles,
    comment:
      'Each cell is a list of values, separated by spaces, commas or semicolons. A pasted column fills one cell.',
  },
];

export const isVoltageDriven = (draft: Draft): boolean => draft.control_mode === 1;

export function columnsOf(
  { name, fields }: Block,
  draft: Draft,
  circuits: readonly string[],
): Column[] {
  if (name === 'signals') {
    const unit = isVoltageDriven(draft) ? 'V' : STEP_FIELDS.signals.unit;
    return circuits.map((circuit, index) => ({
      field: 'signals',
      index,
      label: `${index + 1}. ${circuit}`,
      unit,
    }));
  }
  if (name === 'heating') {
    return fields.flatMap((field) =>
      HEATER_VALUES.map((label, index) => ({ field, index, label, unit: '' })),
    );
  }
  return fields.map((field) => ({
    field,
    isList: name === 'external_profiles',
    label: STEP_FIELDS[field].label,
    unit: STEP_FIELDS[field].unit,
  }));
}

export const pathOf = ({ field, index }: Column): string =>
  index === undefined ? field : `${field}.${index}`;

/** The table of one heater. Its rows are that heater's alone, so no edit in it reaches another. */
export const heaterBlock = (heater: Heater): Block => ({ ...BLOCKS[1], fields: [heater] });
