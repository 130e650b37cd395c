import {
  keepPreviousData,
  queryOptions,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type {
  NewSimulation,
  Simulation,
  SimulationListQuery,
  SimulationPage,
  SimulationSummary,
  Suite,
  TwinDetails,
} from '../../model/api/simulations.ts';
import { endpoint, request } from './client.ts';
import { queryClient } from './queryClient.ts';

const POLL_MS = 10_000;
const FOLLOW = { everyMs: 500, mostMs: 60_000 };

const within = (workspaceId: string, ...parts: string[]): string =>
  `/workspaces/${[workspaceId, ...parts].map(encodeURIComponent).join('/')}/`;

export const isUnderWay = ({ status }: SimulationSummary): boolean =>
  status.name === 'new' || status.name === 'running';

export function useSimulationPage(
  workspaceId: string,
  query: SimulationListQuery,
): UseQueryResult<SimulationPage> {
  return useQuery({
    queryKey: ['simulations', workspaceId, query],
    queryFn: () => request<SimulationPage>('GET', within(workspaceId, 'simulations'), { query }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.results.some(isUnderWay) ? POLL_MS : false),
  });
}

type One = { workspace_id: string; simulation_id: string };
const ALL = '/workspaces/:workspace_id/simulations/';
const ONE = `${ALL}:simulation_id/`;

export const getSimulation = endpoint<Simulation, One>('getSimulation', 'GET', ONE);
const getSimulationStatus = endpoint<SimulationSummary, One>(
  'getSimulationStatus',
  'GET',
  `${ONE}status/`,
);
export const createSimulation = endpoint<
  SimulationSummary,
  { workspace_id: string; body: NewSimulation }
>('createSimulation', 'POST', ALL, ['body']);
export const cancelSimulation = endpoint<SimulationSummary, One>(
  'cancelSimulation',
  'POST',
  `${ONE}cancel/`,
);

export const renameSimulation = endpoint<SimulationSummary, One & { body: { name: string } }>(
  'renameSimulation',
  'PATCH',
  ONE,
);
export const deleteSimulation = endpoint<void, One>('deleteSimulation', 'DELETE', ONE);

export const refreshSimulations = (workspaceId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: ['simulations', workspaceId] });

/** The states of a run, one after each pause, up to its last. */
export async function* statesOf(
  workspace_id: string,
  run: SimulationSummary,
): AsyncGenerator<SimulationSummary> {
  while (isUnderWay(run)) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW.everyMs));
    yield (run = await getSimulationStatus({ workspace_id, simulation_id: run.id }));
  }
}

/** Most runs take seconds. Whoever starts one sees it begin and end without waiting for the list's poll. */
export async function followNewRun(workspaceId: string, run: SimulationSummary): Promise<void> {
  const until = Date.now() + FOLLOW.mostMs;
  let shown = run.status.name;
  try {
    for await (const { status } of statesOf(workspaceId, run)) {
      if (status.name !== shown) await refreshSimulations(workspaceId);
      shown = status.name;
      if (Date.now() > until) return;
    }
  } catch {
    // The list's own poll goes on, and reports a failure.
  }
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
  signal: AbortSignal,
): Promise<TwinDetails> =>
  request('POST', within(workspaceId, 'twins'), { body: { name, replica }, signal });

export async function deleteTwin(workspaceId: string, id: string): Promise<void> {
  await request('DELETE', within(workspaceId, 'twins', id));
  await queryClient.invalidateQueries(twinsQuery(workspaceId));
}
