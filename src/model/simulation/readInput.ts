import type { ErrorObject } from 'ajv';
import { Findings, type Issue } from './findings.ts';
import { checkFields } from './inputRules.ts';
import type { SimulationInput, SimulationStep } from './schema.ts';
import {
  checkStep,
  checkSteps,
  convertUnits,
  FIRST_STEP_MESSAGE,
  type StepContext,
} from './stepRules.ts';
import { isRecord, stepTidier, tidyInput } from './tidy.ts';
import { checkTransportFields } from './transportRules.ts';

/** A schema of `schema.ts`, compiled by ajv with `allErrors`. */
export type Validator = ((value: unknown) => boolean) & { errors?: ErrorObject[] | null };

/**
 * The result of reading an input or a step. `value` is a copy of it, and is present exactly when
 * there are no issues.
 */
export interface Reading<T> {
  value?: T;
  issues: Issue[];
  warnings: string[];
}

export interface InputContext {
  /** The machine's number of circuits, where it is known. */
  coilCount?: number;
  /** In a stepped run the steps come one by one, and any in the input are dropped. */
  stepped?: boolean;
}

function reading<T>(findings: Findings, finish: () => T): Reading<T> {
  const value = findings.issues.length === 0 ? finish() : undefined;
  return { value, issues: findings.issues, warnings: [...findings.warnings] };
}

/** Checks an input as users write it, and gives it as the solver reads it, with its steps in order. */
export function readInputWith(
  validate: Validator,
  raw: unknown,
  context: InputContext = {},
): Reading<SimulationInput> {
  const findings = new Findings();
  const tidy = isRecord(raw)
    ? tidyInput(context.stepped ? { ...raw, steps: undefined } : raw, findings)
    : raw;
  if (!validate(tidy)) findings.addSchemaErrors(validate.errors ?? [], tidy);
  if (isRecord(tidy)) {
    checkFields(tidy, context.coilCount, findings);
    checkTransportFields(tidy, findings);
    if (!context.stepped) checkSteps(tidy, context.coilCount, findings);
  }
  return reading(findings, () => {
    const input = tidy as SimulationInput;
    input.steps?.sort((a, b) => a.step - b.step);
    for (const step of input.steps ?? []) convertUnits(step, findings);
    return input;
  });
}

/** Checks one step of a stepped run, and gives it as the solver reads it. */
export function readStepWith(
  validate: Validator,
  raw: unknown,
  context: StepContext,
): Reading<SimulationStep> {
  const findings = new Findings();
  const tidy = stepTidier(context.input, findings)(raw);
  if (!validate(tidy)) findings.addSchemaErrors(validate.errors ?? [], tidy);
  if (isRecord(tidy)) {
    checkStep(tidy, '', context, findings);
    if (tidy.step === 0 && !tidy.signals) findings.refuse('signals', FIRST_STEP_MESSAGE);
  }
  return reading(findings, () => {
    convertUnits(tidy as SimulationStep, findings);
    return tidy as SimulationStep;
  });
}
