import { writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { readScenario } from '../model/scenario/compiled.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { MachineModel } from '../physics/machine/machineModel.ts';
import { toDigits } from '../physics/numerics/rounding.ts';
import { valueOrThrow } from '../runs/invalidInput.ts';
import type { RunnableTwin } from '../twins/runnableTwins.ts';
import { designScenario, type ScenarioDesign } from '../twins/scenarios/designScenario.ts';
import { nearestShare, shortfallsOf } from '../twins/scenarios/shortfalls.ts';
import { isReplicaPath, twinNamed } from './findTwin.ts';
import { withPartialFile } from './partialFile.ts';
import { printMargins } from './printMargins.ts';
import { readJson } from './readJson.ts';

export interface DesignOptions {
  output: string;
  useSuggested?: boolean;
}

function adviceFor(scenario: Scenario, design: (scenario: Scenario) => ScenarioDesign): string {
  console.error('The scenario cannot be met. Looking for the nearest current that can…');
  const share = nearestShare(scenario, design);
  const peak = Math.max(...scenario.points.map(({ ip = 0 }) => Math.abs(ip)));
  return share
    ? `It can be met with a peak current of ${toDigits((share * peak) / 1e6, 3)} MA, if every ip and ne_avg is multiplied by ${share}.`
    : 'A lower current alone does not meet it. Try other shapes, or other lengths of the ramps and the flat top.';
}

/**
 * Designs the scenario in a file, and prints its margins.
 *
 * @throws Error that says what cannot be met, and what can
 */
export async function designFile(
  path: string,
  useSuggested?: boolean,
): Promise<{ twin: RunnableTwin; design: ScenarioDesign }> {
  const scenario = valueOrThrow(readScenario(await readJson(path)));
  const name = isReplicaPath(scenario.twin) ? resolve(dirname(path), scenario.twin) : scenario.twin;
  const twin = await twinNamed(name, useSuggested);
  const model = new MachineModel(twin.machine);
  const designOf = (asked: Scenario): ScenarioDesign => designScenario(twin, model, asked);
  const design = designOf(scenario);
  if (design.margins.length > 0) printMargins(design);
  const shortfalls = shortfallsOf(design);
  if (shortfalls.length > 0)
    throw new Error([...shortfalls, adviceFor(scenario, designOf)].join('\n'));
  return { twin, design };
}

export async function design(path: string, { output, useSuggested }: DesignOptions): Promise<void> {
  await withPartialFile(output, async (partial, keep) => {
    const { input } = (await designFile(path, useSuggested)).design;
    await writeFile(partial, `${JSON.stringify(input, undefined, 2)}\n`);
    await keep();
    console.log(`Wrote an input of ${input.steps_num} steps to ${output}`);
  });
}
