import { Ajv } from 'ajv';
import { boundedValidator } from '../errorListing.ts';
import {
  type InputContext,
  type Reading,
  readInputWith,
  readStepWith,
  type Validator,
} from './readInput.ts';
import { inputSchema, type SimulationInput, type SimulationStep, stepSchema } from './schema.ts';
import type { StepContext } from './stepRules.ts';

// Reads inputs in Node. A page may not compile schemas, so it passes `schema.ts?validators` to
// `readInputWith`.
export const validatorOf = (schema: object): Validator =>
  boundedValidator((allErrors) =>
    new Ajv({ allErrors, validateSchema: false, meta: false }).compile(schema),
  );
const validateInput = validatorOf(inputSchema);
const validateStep = validatorOf(stepSchema);

export const readInput = (raw: unknown, context?: InputContext): Reading<SimulationInput> =>
  readInputWith(validateInput, raw, context);

export const readStep = (raw: unknown, context: StepContext): Reading<SimulationStep> =>
  readStepWith(validateStep, raw, context);
