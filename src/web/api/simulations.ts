import {
  keepPreviousData,
  queryOptions,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type {
  NewSimulation,
  Simulation,
  SimulationPage,
  SimulationSummary,
  Suite,
  TwinDetails,
} from '../../model/api/simulations.ts';
import { request } from './client.ts';
import { queryClient } from './queryClient.ts';

const POLL_MS = 10_000;
/** Most runs end within seconds, so a young one is asked after more often. */
const YOUNG = { ageMs: 60_000, pollMs: 1000 };

const within = (workspaceId: string, ...parts: string[]): string =>
  `/workspaces/${[workspaceId, ...parts].map(encodeURIComponent).join('/')}/`;

export const isUnderWay = ({ status }: SimulationSummary): boolean =>
  status.name === 'new' || status.name === 'running';

function pollInterval(simulations: SimulationSummary[] = []): number | false {
  const ages = simulations
    .filter(isUnderWay)
    .map(({ created_at }) => Date.now() - Date.parse(created_at));
  return ages.length > 0 && (Math.min(...ages) < YOUNG.ageMs ? YOUNG.pollMs : POLL_MS);
}

export function useSimulationPage(
  workspaceId: string,
  page: number,
  size: number,
): UseQueryResult<SimulationPage> {
  return useQuery({
    queryKey: ['simulations', workspaceId, page, size],
    queryFn: () =>
      request<SimulationPage>('GET', within(workspaceId, 'simulations'), {
        query: { page, page_size: size },
      }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => pollInterval(state.data?.results),
  });
}

export const getSimulation = (workspaceId: string, id: string): Promise<Simulation> =>
  request('GET', within(workspaceId, 'simulations', id));

export const createSimulation = (
  workspaceId: string,
  body: NewSimulation,
): Promise<SimulationSummary> => request('POST', within(workspaceId, 'simulations'), { body });

export async function cancelSimulation(workspaceId: string, id: string): Promise<void> {
  await request('POST', within(workspaceId, 'simulations', id, 'cancel'));
  await queryClient.invalidateQueries({ queryKey: ['simulations', workspaceId] });
}

export const suitesQuery = (workspaceId: string): ReturnType<typeof queryOptions<Suite[]>> =>
  queryOptions<Suite[]>({
    queryKey: ['suites', workspaceId],
    queryFn: () => request('GET', within(workspaceId, 'simulation_suites')),
  });

export const twinQuery = (
  workspaceId: string,
  twinId: string,
): ReturnType<typeof queryOptions<TwinDetails>> =>
  queryOptions<TwinDetails>({
    queryKey: ['twin', workspaceId, twinId],
    queryFn: () => request('GET', within(workspaceId, 'twins', twinId)),
  });

export async function getDefaultInput(
  workspaceId: string,
  suite: Suite,
): Promise<Simulation['input']> {
  const query = {
    digital_twin_id: suite.digital_twin.id,
    simulation_type_id: suite.simulation_type.id,
    simulator_id: suite.simulator.id,
    preset_id: suite.preset.id,
  };
  const path = within(workspaceId, 'simulation_suites', 'default_input');
  return (await request<{ default_input: Simulation['input'] }>('GET', path, { query }))
    .default_input;
}

export const suiteFields = ({
  digital_twin,
  simulation_type,
  simulator,
  preset,
}: Suite): Omit<NewSimulation, 'input'> => ({
  digital_twin: digital_twin.id,
  type: simulation_type.id,
  simulator: simulator.id,
  preset: preset.id,
});

export const twinsQuery = (
  workspaceId: string,
): ReturnType<typeof queryOptions<Omit<TwinDetails, 'machine'>[]>> =>
  queryOptions<Omit<TwinDetails, 'machine'>[]>({
    queryKey: ['twins', workspaceId],
    queryFn: () => request('GET', within(workspaceId, 'twins')),
  });

export const getTwinDrawing = (workspaceId: string, id: string): Promise<unknown> =>
  request('GET', within(workspaceId, 'twins', id, 'replica'));

export const createTwin = (
  workspaceId: string,
  name: string,
  replica: unknown,
): Promise<TwinDetails> =>
  request('POST', within(workspaceId, 'twins'), { body: { name, replica } });

export async function deleteTwin(workspaceId: string, id: string): Promise<void> {
  await request('DELETE', within(workspaceId, 'twins', id));
  await queryClient.invalidateQueries(twinsQuery(workspaceId));
}
