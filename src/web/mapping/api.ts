import {
  keepPreviousData,
  useIsMutating,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { decode } from 'cbor-x/decode';
import type {
  Carried,
  GraphEdit,
  MappingView,
  NewGraph,
  Preview,
  SourceEntry,
  SourcePage,
  StartingDraft,
} from '../../model/graphs/editing.ts';
import type { DraftItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate, GraphType } from '../../model/graphs/template.ts';
import { ApiError, apiUrl, request } from '../api/client.ts';
import { refreshFiles } from '../api/files.ts';
import { queryClient } from '../api/queryClient.ts';
import type { ShapeOf } from './picking.ts';

export const SOURCES_PER_PAGE = 100;

/** A graph that exists, or the type of one that does not yet. */
export type Target = { graph_id?: string; type?: GraphType };

export const filePath = (workspaceId: string, fileId: string): string =>
  `/workspaces/${workspaceId}/files/${fileId}`;

/** A file's content never changes. */
const forever = { staleTime: Infinity, retry: false };

export const sourcePageQuery = (
  file: string,
  place: { group?: string; search?: string },
  page: number,
): { queryKey: unknown[]; queryFn: () => Promise<SourcePage> } => ({
  ...forever,
  queryKey: ['sources', file, place, page],
  async queryFn() {
    const query = { ...place, offset: page * SOURCES_PER_PAGE, limit: SOURCES_PER_PAGE };
    const answer = await request<SourcePage>('GET', `${file}/sources/`, { query });
    for (const entry of answer.results)
      queryClient.setQueryData(['source', file, entry.path], entry);
    return answer;
  },
});

const sourceQuery = (file: string, source?: string | null) => ({
  ...forever,
  queryKey: ['source', file, source],
  queryFn: () => request<SourceEntry>('GET', `${file}/source/`, { query: { source } }),
});

export function useSource(file: string, source?: string | null): SourceEntry | undefined {
  return useQuery({ ...sourceQuery(file, source), enabled: !!source }).data;
}

/** Knows every source that the tree has listed or the editor has shown. */
export const shapesIn =
  (file: string): ShapeOf =>
  (source) =>
    queryClient.getQueryData<SourceEntry>(sourceQuery(file, source).queryKey)?.shape;

export const fetchMapping = (
  file: string,
  graphId: string,
  suggestions = false,
): Promise<MappingView> =>
  request('GET', `${file}/graphs/${graphId}/map/`, { query: { source_limit: 0, suggestions } });

/** Suggestions take seconds in a very large file, so the editor opens without them. */
export function useMapping(
  file: string,
  graphId: string,
  suggestions: boolean,
  enabled = true,
): UseQueryResult<MappingView> {
  return useQuery({
    queryKey: ['mapping', file, graphId, suggestions],
    enabled,
    queryFn: () => fetchMapping(file, graphId, suggestions),
    retry: false,
    gcTime: 0,
  });
}

export const DRAFTING = ['drafting'];

/** A pick that is still being completed is not yet part of what a save would store. */
export const useIsDrafting = (): boolean => useIsMutating({ mutationKey: DRAFTING }) > 0;

export const fetchDraft = (file: string, source: string, target: Target): Promise<StartingDraft> =>
  request('GET', `${file}/draft/`, { query: { source, ...target } });

/** The last picture stays while the next is made. */
export function usePreview(
  file: string,
  target: Target,
  mapping: DraftItem[] | undefined,
): UseQueryResult<Preview> {
  const body = JSON.stringify({ ...target, mapping });
  return useQuery({
    queryKey: ['preview', file, body],
    async queryFn({ signal }): Promise<Preview> {
      const headers = { 'content-type': 'application/json' };
      const url = apiUrl(`${file}/preview/`);
      const response = await fetch(url, { method: 'POST', headers, body, signal });
      if (!response.ok)
        throw new ApiError(response.status, await response.json().catch(() => null));
      return decode(new Uint8Array(await response.arrayBuffer()));
    },
    enabled: !!mapping,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    retry: false,
    gcTime: 0,
  });
}

export const saveMapping = (file: string, graphId: string, body: DraftItem[]): Promise<unknown> =>
  request('POST', `${file}/graphs/${graphId}/map/`, { body });

export const applyMapping = (
  file: string,
  graphId: string,
  file_ids: string[],
): Promise<Carried[]> =>
  request('POST', `${file}/graphs/${graphId}/map/apply/`, { body: { file_ids } });

export const createGraph = (workspaceId: string, body: NewGraph): Promise<GraphTemplate> =>
  request('POST', `/workspaces/${workspaceId}/graphs/`, { body });

export const editGraph = (
  workspaceId: string,
  graphId: string,
  body: GraphEdit,
): Promise<GraphTemplate> =>
  request('PATCH', `/workspaces/${workspaceId}/graphs/${graphId}/`, { body });

export async function refreshGraphs(workspaceId: string): Promise<void> {
  await Promise.all([
    refreshFiles(workspaceId),
    queryClient.invalidateQueries({ queryKey: ['graphs', workspaceId] }),
  ]);
}

export async function deleteGraph(workspaceId: string, graphId: string): Promise<void> {
  await request('DELETE', `/workspaces/${workspaceId}/graphs/${graphId}/`);
  await queryClient.invalidateQueries({ queryKey: ['graphs', workspaceId] });
}
