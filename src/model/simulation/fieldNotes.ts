import type { FieldNote } from './stepFields.ts';

export interface InputFieldNote extends FieldNote {
  kind: 'number' | 'array' | 'select';
  /** The choices that the editor offers for this field. The schema may admit more. */
  options?: { value: number; label: string }[];
}

export const number = (label: string, unit: string, comment: string): InputFieldNote => ({
  kind: 'number',
  label,
  unit,
  comment,
});
export const array = (label: string, unit: string, comment: string): InputFieldNote => ({
  kind: 'array',
  label,
  unit,
  comment,
});

export function select(
  label: string,
  lead: string,
  choices: Record<number, string>,
): InputFieldNote {
  const options = Object.entries(choices).map(([value, text]) => ({
    value: Number(value),
    label: text,
  }));
  const listed = options.map((option) => `${option.value}: ${option.label}.`).join(' ');
  return { kind: 'select', label, unit: '', comment: `${lead} ${listed}`, options };
}
