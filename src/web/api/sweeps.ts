import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Sweep, SweepSummary } from '../../model/api/sweeps.ts';
import type { QueryOf, ReplyOf } from './contracts.ts';
import { endpoint } from './endpoint.ts';
import { queryClient } from './queryClient.ts';

const SWEEPS = '/workspaces/:workspace_id/sweeps/';
const SWEEP = `${SWEEPS}:sweep_id/` as const;

const listSweeps = endpoint('listSweeps', 'GET', SWEEPS);
const getSweep = endpoint('getSweep', 'GET', SWEEP);
export const createSweep = endpoint('createSweep', 'POST', SWEEPS, ['body']);
export const downloadSweep = endpoint('downloadSweep', 'GET', `${SWEEP}csv/`);
export const cancelSweep = endpoint('cancelSweep', 'POST', `${SWEEP}cancel/`);
export const keepSweepFile = endpoint('keepSweepFile', 'POST', `${SWEEP}points/:number/file/`);
export const deleteSweep = endpoint('deleteSweep', 'DELETE', SWEEP);
export const listSweepParameters = endpoint(
  'listSweepParameters',
  'GET',
  '/workspaces/:workspace_id/simulations/:simulation_id/sweep_parameters/',
);

/** A sweep's answer grows with its points, so a large one is asked for less often. */
const POLL_MS = { list: 3000, least: 1000, forEachPoint: 4 };

export const isUnderWay = ({ counts }: SweepSummary): boolean => counts.queued + counts.running > 0;

export function useSweepPage(
  workspace_id: string,
  paging: QueryOf<'listSweeps'>,
): UseQueryResult<ReplyOf<'listSweeps'>> {
  return useQuery({
    queryKey: ['sweeps', workspace_id, paging],
    queryFn: () => listSweeps({ workspace_id, ...paging }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: true,
    refetchInterval: ({ state }) => (state.data?.results.some(isUnderWay) ? POLL_MS.list : false),
  });
}

export function useSweep(workspace_id: string, sweep_id: string): UseQueryResult<Sweep> {
  return useQuery({
    queryKey: ['sweeps', workspace_id, sweep_id],
    queryFn: () => getSweep({ workspace_id, sweep_id }),
    refetchOnWindowFocus: true,
    refetchInterval: ({ state: { data } }) =>
      data && isUnderWay(data) ? POLL_MS.least + POLL_MS.forEachPoint * data.points.length : false,
  });
}

export const refreshSweeps = (workspaceId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: ['sweeps', workspaceId] });
