import { Ajv } from 'ajv';
import { type InputContext, type Reading, readInputWith, readStepWith } from './readInput.ts';
import { inputSchema, type SimulationInput, type SimulationStep, stepSchema } from './schema.ts';
import type { StepContext } from './stepRules.ts';

// For Node. A page may not compile schemas: it passes `schema.ts?validators` to `readInputWith`.
const ajv = new Ajv({ allErrors: true, validateSchema: false, meta: false });

export const readInput = (raw: unknown, context?: InputContext): Reading<SimulationInput> =>
  readInputWith(ajv.compile(inputSchema), raw, context);

export const readStep = (raw: unknown, context: StepContext): Reading<SimulationStep> =>
  readStepWith(ajv.compile(stepSchema), raw, context);
