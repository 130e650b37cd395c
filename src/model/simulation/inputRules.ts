import {
  type DraftInput,
  feedbackDirections,
  ignoredFields,
  PROFILE_COEFFICIENTS,
  PROFILE_TABLES,
  profileMode,
} from './enabling.ts';
import type { Findings } from './findings.ts';
import { checkTemperature } from './temperatureRules.ts';

/** A value that the schema refuses becomes NaN, so that no rule complains of it again. */
export const numberOf = (value: unknown): number => (typeof value === 'number' ? value : NaN);
export const listOf = (value: unknown): number[] =>
  Array.isArray(value) ? value.map(numberOf) : [];
export const rises = (values: number[]): boolean =>
  !values.some((value, k) => value <= values[k - 1]);

/** Checks the rules between the fields of a tidied input, which may still break the schema. */
export function checkFields(
  input: DraftInput,
  coilCount: number | undefined,
  findings: Findings,
): void {
  checkCurrentProfile(input, findings);
  checkCoils(input, coilCount, findings);
  const ignored = ignoredFields(input);
  for (const field of ['zeff_axis', 'zeff_bndry'] as const) {
    if (input[field] === undefined && !ignored.has(field))
      findings.refuse(field, `${field} is required`);
  }
  for (const field of ['ip', 'b_tor'])
    if (input[field] === 0) findings.refuse(field, `${field} must not be zero`);
  for (const species of ['e', 'i']) {
    const field = `t_${species}_axis`;
    const edge = numberOf(input[`t_${species}_bndry`]);
    checkTemperature(input, { field, path: field, peak: numberOf(input[field]), edge }, findings);
  }
  if (numberOf(input.grid_coef) > 1)
    findings.warn('grid_coef above 1 is taken as 1, an even grid.');
}

function checkCurrentProfile(input: DraftInput, findings: Findings): void {
  const mode = profileMode(input);
  const required = mode === 1 ? PROFILE_COEFFICIENTS : mode === 2 ? ['alpha_p', 'alpha_ff'] : [];
  for (const field of required)
    if (input[field] === undefined) findings.refuse(field, `${field} must be a number`);
  if (input.param_mode !== 6) return;
  const [psiN, ...tables] = PROFILE_TABLES.map((field) => listOf(input[field]));
  if (mode === 1) {
    findings.warn(
      'param_mode 6 has empty tables, so the run uses the coefficients, as param_mode 1.',
    );
  } else if (tables.some((table) => table.length !== psiN.length)) {
    findings.refuse(
      'rho_initial',
      'rho_initial, plasma_pressure_derivative, and plasma_current_derivative must be of the same length',
    );
  } else if (!rises(psiN)) findings.refuse('rho_initial', 'rho_initial must be in rising order');
}

function checkCoils(input: DraftInput, coilCount: number | undefined, findings: Findings): void {
  for (const field of ['passive_coils', 'r_control_coils', 'z_control_coils']) {
    const missing = listOf(input[field]).find((coil) => coil > (coilCount ?? Infinity));
    if (missing)
      findings.refuse(
        field,
        `${field} names coil ${missing}, but the coils count from 1 to ${coilCount}`,
      );
  }
  const passive = listOf(input.passive_coils);
  const mode = input.vertical_stability_mode;
  for (const direction of feedbackDirections(input)) {
    const coilsField = `${direction}_control_coils`;
    const weightsField = `${direction}_coefficients`;
    const weights = listOf(input[weightsField]);
    const coils = [
      ...listOf(input[coilsField]),
      ...weights.flatMap((weight, k) => (weight > 0 ? [k + 1] : [])),
    ];
    const needsWeights = input[coilsField] === undefined && (mode === 5 || weights.length > 0);
    if (needsWeights && coilCount !== undefined && weights.length !== coilCount) {
      findings.refuse(weightsField, `${weightsField} length must be ${coilCount} (coils count)`);
    } else if (coils.every((coil) => passive.includes(coil))) {
      findings.refuse(
        coilsField,
        `${coilsField} or ${weightsField} must name a coil that is not passive`,
      );
    }
  }
  if ((mode === 3 || mode === 4) && input.r_control_ref === undefined) {
    findings.refuse('r_control_ref', 'r_control_ref must be provided');
  }
}
