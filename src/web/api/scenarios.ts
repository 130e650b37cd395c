import type { UseQueryOptions } from '@tanstack/react-query';
import type { DesignBasis, ScenarioSummary } from '../../model/api/scenarios.ts';
import { endpoint } from './endpoint.ts';
import { queryClient } from './queryClient.ts';

const SCENARIOS = '/workspaces/:workspace_id/scenarios/';
const SCENARIO = `${SCENARIOS}:scenario_id/` as const;
const TWIN = '/workspaces/:workspace_id/twins/:twin_id/';

const listScenarios = endpoint('listScenarios', 'GET', SCENARIOS);
export const createScenario = endpoint('createScenario', 'POST', SCENARIOS, ['body']);
export const getScenario = endpoint('getScenario', 'GET', SCENARIO);
export const saveScenario = endpoint('saveScenario', 'PUT', SCENARIO, ['body']);
export const renameScenario = endpoint('renameScenario', 'PATCH', SCENARIO, ['body']);
export const deleteScenario = endpoint('deleteScenario', 'DELETE', SCENARIO);
export const getScenarioTemplate = endpoint(
  'getScenarioTemplate',
  'GET',
  `${TWIN}scenario_template/`,
);
const getDesignBasis = endpoint('getDesignBasis', 'GET', `${TWIN}design_basis/`);

export const scenariosQuery = (workspace_id: string): UseQueryOptions<ScenarioSummary[]> => ({
  queryKey: ['scenarios', workspace_id],
  queryFn: () => listScenarios({ workspace_id }),
  refetchOnWindowFocus: true,
});

export const refreshScenarios = (workspaceId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: ['scenarios', workspaceId] });

export const basisQuery = (
  workspace_id: string,
  twin_id: string,
): UseQueryOptions<DesignBasis> => ({
  queryKey: ['design basis', workspace_id, twin_id],
  queryFn: () => getDesignBasis({ workspace_id, twin_id }),
  staleTime: Infinity,
});
