import { validatorOf } from '../simulation/compiled.ts';
import type { Reading } from '../simulation/readInput.ts';
import { readScenarioWith } from './readScenario.ts';
import { type Scenario, scenarioSchema } from './schema.ts';

const validate = validatorOf(scenarioSchema);

export const readScenario = (raw: unknown): Reading<Scenario> => readScenarioWith(validate, raw);
