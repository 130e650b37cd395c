/** Designs scenarios in Node, for the server and the command line. */
import type { Design, DesignBasis } from '../model/api/scenarios.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { readInput } from '../model/simulation/compiled.ts';
import { STANDARD_GRID } from '../physics/machine/machineModel.ts';
import { designScenario, type ScenarioDesign } from '../twins/scenarios/designScenario.ts';
import { findTemplate } from '../twins/scenarios/findTemplate.ts';
import { reportOf } from '../twins/scenarios/margins.ts';
import { searchNearestShare } from '../twins/scenarios/nearest.ts';
import { shortfallsOf } from '../twins/scenarios/shortfalls.ts';
import { modelOf } from './recordedRun.ts';

export const designOn = (basis: DesignBasis, scenario: Scenario): ScenarioDesign =>
  designScenario(basis, modelOf(basis.machine, STANDARD_GRID), scenario, readInput);

export async function nearestShareOn(
  basis: DesignBasis,
  scenario: Scenario,
): Promise<number | undefined> {
  const isMet = (lower: Scenario): boolean => shortfallsOf(designOn(basis, lower)).length === 0;
  let nearest: number | undefined;
  for await (const share of searchNearestShare(scenario, isMet)) nearest = share;
  return nearest;
}

/** @throws InputError */
export async function designWithAdvice(basis: DesignBasis, scenario: Scenario): Promise<Design> {
  const report = reportOf(designOn(basis, scenario));
  if (report.shortfalls.length === 0) return report;
  return { ...report, nearest_share: await nearestShareOn(basis, scenario) };
}

export const templateOn = (twin: string, basis: DesignBasis): Scenario =>
  findTemplate(twin, basis, modelOf(basis.machine, STANDARD_GRID), readInput);
