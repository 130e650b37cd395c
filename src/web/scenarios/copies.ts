import { MAX_SCENARIO_NAME_LENGTH, type ScenarioSummary } from '../../model/api/scenarios.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { createScenario, refreshScenarios } from '../api/scenarios.ts';

/** Adds a scenario whose name is that of another, with a remark in brackets. */
export async function addCopy(
  workspace_id: string,
  { name, content }: { name: string; content: Scenario },
  remark = 'copy',
): Promise<ScenarioSummary> {
  const suffix = ` (${remark})`;
  const stem = Array.from(name)
    .slice(0, MAX_SCENARIO_NAME_LENGTH - suffix.length)
    .join('');
  const copy = await createScenario({ workspace_id, body: { name: stem + suffix, content } });
  void refreshScenarios(workspace_id);
  return copy;
}
