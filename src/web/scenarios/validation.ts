import { readScenarioWith } from '../../model/scenario/readScenario.ts';
import validators from '../../model/scenario/schema.ts?validators';
import type { Issue } from '../../model/simulation/findings.ts';

/** The first reason why something is no scenario, if there is one. */
export const faultOf = (raw: unknown): Issue | undefined =>
  readScenarioWith(validators.scenarioSchema, raw).issues.at(0);
