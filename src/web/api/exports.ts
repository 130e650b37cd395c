import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { EquilibriumQuery, EquilibriumSummary, ExportQuery } from '../../model/api/exports.ts';
import { ApiError, send } from './client.ts';
import { endpoint } from './endpoint.ts';
import type { FileAddress } from './files.ts';

const FILE = '/workspaces/:workspace_id/files/:file_id/';

const exportFile = endpoint('exportFile', 'GET', `${FILE}export/`);
export const getEquilibrium = endpoint('getEquilibrium', 'GET', `${FILE}equilibrium/`);

/** Asks what a G-EQDSK would hold. The last answer stays visible while the next one loads. */
export function useEquilibrium(
  address: FileAddress,
  query: EquilibriumQuery,
): UseQueryResult<EquilibriumSummary> {
  return useQuery({
    queryKey: ['equilibrium', address, query],
    queryFn: ({ signal }) => getEquilibrium({ ...address, ...query }, { signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** Fetches an export whole, so that a refusal can be shown where it was asked for. */
export async function fetchExport(
  address: FileAddress,
  query: ExportQuery,
  signal: AbortSignal,
): Promise<Blob> {
  const parameters = { ...address, ...query };
  const response = await send('GET', exportFile.url(parameters), undefined, { signal });
  return response.blob().catch(() => {
    throw new ApiError(0);
  });
}
