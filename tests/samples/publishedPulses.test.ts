import { expect, test } from 'vitest';
import { shortfallsOf } from '../../src/twins/scenarios/shortfalls.ts';
import { designed, flown } from '../scenarios/flights.ts';
import { iterScenario, sparcScenario } from './publishedPulses.ts';

test.each([
  ['ITER', iterScenario],
  ['SPARC', sparcScenario],
])('the published pulse of %s is designed and flown', { timeout: 300_000 }, (_, scenarioOf) => {
  const scenario = scenarioOf();
  const design = designed(scenario);
  expect(shortfallsOf(design)).toEqual([]);
  const { failure, currentError, shapeError } = flown(scenario, design);
  expect(failure).toBeUndefined();
  expect(currentError).toBeLessThan(0.02);
  expect(shapeError).toBeLessThan(0.03);
});
