import { INPUT_FIELDS, type InputField } from '../simulation/fields.ts';

/** The designer sets these fields of the input itself. */
export const DESIGNED_FIELDS = [
  'steps',
  'steps_num',
  'ip',
  'b_tor',
  'r_mag',
  'z_mag',
  'control_mode',
];

/** The fields of an input that hold one number. */
export const NUMBER_FIELDS = (Object.keys(INPUT_FIELDS) as InputField[]).filter(
  (field) => INPUT_FIELDS[field].kind !== 'array',
);

/** Those of them that a scenario's `settings` can give. */
export const SETTING_FIELDS = NUMBER_FIELDS.filter((field) => !DESIGNED_FIELDS.includes(field));
