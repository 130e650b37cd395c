import {
  keepPreviousData,
  useIsMutating,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type {
  MappingView,
  Preview,
  SourceEntry,
  SourcePage,
  StartingDraft,
} from '../../model/graphs/editing.ts';
import type { GraphType } from '../../model/graphs/kinds.ts';
import type { DraftItem } from '../../model/graphs/mapping.ts';
import { decodeReply } from '../api/cbor.ts';
import { refreshFiles, type FileAddress } from '../api/files.ts';
import {
  deleteCustomGraph,
  draftMapping,
  getMapping,
  getSource,
  listSources,
  previewMapping,
} from '../api/graphs.ts';
import { queryClient } from '../api/queryClient.ts';
import type { ShapeOf } from './picking.ts';

export const SOURCES_PER_PAGE = 100;

/** A graph that exists, or the type of one that does not yet. */
export type Target = { graph_id?: string; type?: GraphType };

export const fileAddress = (workspace_id: string, file_id: string): FileAddress => ({
  workspace_id,
  file_id,
});

/** A file's content never changes. */
const NEVER_STALE = { staleTime: Infinity, retry: false };

export const sourcePageQuery = (
  file: FileAddress,
  place: { group?: string; search?: string },
  page: number,
): { queryKey: unknown[]; queryFn: () => Promise<SourcePage> } => ({
  ...NEVER_STALE,
  queryKey: ['sources', file, place, page],
  async queryFn() {
    const query = { ...place, offset: page * SOURCES_PER_PAGE, limit: SOURCES_PER_PAGE };
    const answer = await listSources({ ...file, ...query });
    for (const entry of answer.results)
      queryClient.setQueryData(['source', file, entry.path], entry);
    return answer;
  },
});

const sourceQuery = (file: FileAddress, source?: string | null) => ({
  ...NEVER_STALE,
  queryKey: ['source', file, source],
  queryFn: () => getSource({ ...file, source: source! }),
});

export function useSource(file: FileAddress, source?: string | null): SourceEntry | undefined {
  return useQuery({ ...sourceQuery(file, source), enabled: !!source }).data;
}

/** Looks up the shape of any source that the tree has listed or the editor has shown. */
export const shapesIn =
  (file: FileAddress): ShapeOf =>
  (source) =>
    queryClient.getQueryData<SourceEntry>(sourceQuery(file, source).queryKey)?.shape;

export const fetchMapping = (
  file: FileAddress,
  graphId: string,
  suggestions = false,
): Promise<MappingView> => getMapping({ ...file, graph_id: graphId, source_limit: 0, suggestions });

/** Suggestions take seconds in a very large file, so the editor opens without them. */
export function useMapping(
  file: FileAddress,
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

export const fetchDraft = (
  file: FileAddress,
  source: string,
  target: Target,
): Promise<StartingDraft> => draftMapping({ ...file, source, ...target });

/** The last picture stays while the next is made. */
export function usePreview(
  file: FileAddress,
  target: Target,
  mapping: DraftItem[] | undefined,
): UseQueryResult<Preview> {
  const body = { ...target, mapping: mapping ?? [] };
  return useQuery({
    queryKey: ['preview', file, JSON.stringify({ ...target, mapping })],
    queryFn: async ({ signal }) => decodeReply(await previewMapping({ ...file, body }, { signal })),
    enabled: !!mapping,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    retry: false,
    gcTime: 0,
  });
}

export async function refreshGraphs(workspaceId: string): Promise<void> {
  await Promise.all([
    refreshFiles(workspaceId),
    queryClient.invalidateQueries({ queryKey: ['graphs', workspaceId] }),
  ]);
}

export async function deleteGraph(workspaceId: string, graphId: string): Promise<void> {
  await deleteCustomGraph({ workspace_id: workspaceId, graph_id: graphId });
  await queryClient.invalidateQueries({ queryKey: ['graphs', workspaceId] });
}
