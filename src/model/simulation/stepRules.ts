import type { DraftInput } from './enabling.ts';
import type { Findings } from './findings.ts';
import { listOf, numberOf, rises } from './inputRules.ts';
import type { SimulationStep } from './schema.ts';
import { EXTERNAL_PROFILES, HEATERS } from './stepFields.ts';
import { checkTemperature } from './temperatureRules.ts';
import { isRecord } from './tidy.ts';

export const FIRST_STEP_MESSAGE = 'At least one step (number 0) and one signals array are required';

export interface StepContext {
  input: DraftInput;
  coilCount?: number;
  /** The latest `external_profile_norm_coords` of the steps before. */
  coordinates?: number[];
}

/** Checks the rules within one tidied step. `prefix` is the step's path, with its final dot. */
export function checkStep(
  step: DraftInput,
  prefix: string,
  context: StepContext,
  findings: Findings,
): void {
  const refuse = (field: string, message: string): void => findings.refuse(prefix + field, message);
  const { input, coilCount } = context;
  if (Array.isArray(step.signals) && coilCount !== undefined && step.signals.length !== coilCount) {
    refuse('signals', `signals length must be ${coilCount} (coils count)`);
  }
  for (const heater of HEATERS) {
    if (step[heater] === undefined) continue;
    const [power, peak, halfWidth, degree] = listOf(step[heater]);
    if (power < 0) refuse(heater, `${heater} must not have a negative power`);
    else if (power > 0 && (peak < 0 || peak > 1 || halfWidth <= 0 || degree <= 0)) {
      refuse(heater, `${heater} needs a peak from 0 to 1, and a half-width and a degree above 0`);
    }
  }
  for (const [field, start] of [
    ['ip_evolution', 'ip'],
    ['ip_target', 'ip'],
    ['bt_evolution', 'b_tor'],
  ]) {
    if (step[field] === 0) refuse(field, `${field} must not be zero; null leaves it unset`);
    else if (numberOf(step[field]) * numberOf(input[start]) < 0) {
      findings.warn(
        `${field} is taken with the sign of ${start}, which cannot reverse during a run.`,
      );
    }
  }

  // A later step may well ask for a cold plasma, to study a thermal quench.
  for (const field of step.step === 0 ? ['te_profile', 'ti_profile'] : []) {
    const values = listOf(step[field]);
    const extremes = {
      peak: values.reduce((a, b) => Math.max(a, b), 0),
      edge: values.at(-1) ?? NaN,
    };
    checkTemperature(input, { field, path: prefix + field, ...extremes }, findings);
  }

  if (step.nz_profile && step.zeff_profile)
    refuse('nz_profile', 'Provide only one: nz_profile or zeff_profile');
  const own = step.external_profile_norm_coords;
  if (!rises(listOf(own)))
    refuse('external_profile_norm_coords', 'external_profile_norm_coords must be in rising order');
  const coordinates = listOf(own ?? context.coordinates);
  const size = numberOf(input.external_profiles_size) || 0;
  for (const field of EXTERNAL_PROFILES) {
    const { length } = listOf(step[field]);
    const expected = coordinates.length || size;
    if (length === 0 || expected === 0) continue;
    if (length !== expected) {
      const source =
        coordinates.length > 0 ? 'external_profile_norm_coords' : 'external_profiles_size';
      refuse(field, `${field} length must be ${expected} (${source})`);
    } else if (size > 0 && length !== size) {
      findings.warn(
        `external_profiles_size is ${size}, but the profiles are read at their ${length} coordinates.`,
      );
    }
  }
}

/** Checks the rules of a whole list of steps, which may come in any order. */
export function checkSteps(
  input: DraftInput,
  coilCount: number | undefined,
  findings: Findings,
): void {
  const steps = (Array.isArray(input.steps) ? input.steps : [])
    .flatMap((step: unknown, index) =>
      isRecord(step) ? [{ step, index, number: numberOf(step.step) }] : [],
    )
    .toSorted((a, b) => a.number - b.number);
  if (!steps.some(({ step }) => step.step === 0 && step.signals))
    findings.refuse('steps', FIRST_STEP_MESSAGE);
  const context: StepContext = { input, coilCount };
  steps.forEach(({ step, index, number }, k) => {
    if (number === steps[k - 1]?.number)
      findings.refuse(`steps.${index}.step`, 'Step number must be unique');
    checkStep(step, `steps.${index}.`, context, findings);
    if (step.external_profile_norm_coords)
      context.coordinates = listOf(step.external_profile_norm_coords);
  });
}

/**
 * Converts two fields that published inputs give in other units. Their size shows which unit is
 * meant.
 */
export function convertUnits(step: SimulationStep, findings: Findings): void {
  const { ip_evolution: ip = 0, n0_bndry: neutrals = 0 } = step;
  if (Math.abs(ip) > 100) {
    step.ip_evolution = ip / 1e6;
    findings.warn('ip_evolution is in MA; values above 100 are taken as amperes.');
  }
  if (neutrals > 0 && neutrals < 0.01) {
    step.n0_bndry = neutrals * 1e6;
    findings.warn('n0_bndry is in 1e14 m⁻³; values below 0.01 are taken as 1e20 m⁻³.');
  }
}
