import {
  queryOptions,
  useQueries,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import type { DataFile } from '../../model/api/files.ts';
import { CUSTOM_GROUP } from '../../model/graphs/catalogue.ts';
import type { GraphGroup, GraphTemplate } from '../../model/graphs/template.ts';
import { hasStatus } from '../api/client.ts';
import { getFile, useFileChoices } from '../api/files.ts';
import { listCustomGraphs, listGraphTemplates, listGroupTemplates } from '../api/graphs.ts';
import { notifyError } from '../api/notifications.ts';
import { withLabels, type LabelledFile } from './fileLabels.ts';
import { selectFiles, useView } from './view/store.ts';

const TEMPLATES_STALE_MS = 30 * 60_000;

export const graphTemplatesQuery = queryOptions({
  queryKey: ['dicts', 'graph_templates'],
  queryFn: () => listGraphTemplates(),
  staleTime: TEMPLATES_STALE_MS,
});

const groupTemplatesQuery = queryOptions({
  queryKey: ['dicts', 'group_templates'],
  queryFn: () => listGroupTemplates(),
  staleTime: TEMPLATES_STALE_MS,
});

export const customGraphsQuery = (workspaceId: string): UseQueryOptions<GraphTemplate[]> => ({
  queryKey: ['graphs', workspaceId],
  queryFn: () => listCustomGraphs({ workspace_id: workspaceId }),
  refetchOnWindowFocus: true,
});

/** The catalogue and the workspace's own graphs. */
export function useGraphs(workspaceId: string): { graphs?: GraphTemplate[]; error: Error | null } {
  const templates = useQuery(graphTemplatesQuery);
  const custom = useQuery(customGraphsQuery(workspaceId));
  const graphs = useMemo(
    () => templates.data && custom.data && [...templates.data, ...custom.data],
    [templates.data, custom.data],
  );
  return { graphs, error: templates.error ?? custom.error };
}

export function useGroups(): GraphGroup[] {
  const { data = [] } = useQuery(groupTemplatesQuery);
  return [CUSTOM_GROUP, ...data.filter(({ id }) => id !== CUSTOM_GROUP.id)];
}

interface FileSelection {
  available?: LabelledFile[];
  /** The selected files, in the order in which they were chosen. */
  selected?: LabelledFile[];
  error: Error | null;
}

function combine(results: UseQueryResult<DataFile>[]): {
  files: DataFile[];
  pending: boolean;
  error: Error | null;
} {
  return {
    files: results.flatMap(({ data, error }) => (data && !error ? data : [])),
    pending: results.some(({ isPending }) => isPending),
    error: results.find(({ error }) => error && !hasStatus(error, 404))?.error ?? null,
  };
}

export function useFileSelection(workspaceId: string): FileSelection {
  const fileIds = useView((state) => state.fileIds);
  const { data: listed, error } = useFileChoices(workspaceId);
  // A link can name a file that is older than the list reaches, or newer than our copy of it.
  // A file that is still to be mapped again is asked for too, since the answer waits for that.
  const unlisted = useQueries({
    queries: fileIds
      .filter((id) => listed && !listed.some((file) => file.id === id && !file.remapping))
      .map((id) => ({
        queryKey: ['files', workspaceId, id],
        queryFn: () => getFile({ workspace_id: workspaceId, file_id: id }),
      })),
    combine,
  });
  const selection = useMemo(() => {
    if (!listed || unlisted.pending || unlisted.error) return {};
    const older = unlisted.files.filter(({ id }) => !listed.some((file) => file.id === id));
    const current = listed.map((file) => unlisted.files.find(({ id }) => id === file.id) ?? file);
    const available = withLabels([...older, ...current]);
    return {
      available,
      selected: fileIds.flatMap((id) => available.find((file) => file.id === id) ?? []),
    };
  }, [listed, unlisted, fileIds]);

  const { selected } = selection;
  useEffect(() => {
    if (!selected || selected.length === fileIds.length || useView.getState().fileIds !== fileIds)
      return;
    notifyError(
      new Error('It was deleted, or belongs to another workspace.'),
      'A selected file was not found',
    );
    selectFiles(selected.map(({ id }) => id));
  }, [selected, fileIds]);
  return { ...selection, error: error ?? unlisted.error };
}
