import type { UseQueryOptions } from '@tanstack/react-query';
import type { NotebookSummary } from '../../model/api/notebooks.ts';
import { endpoint } from './endpoint.ts';
import { queryClient } from './queryClient.ts';

const NOTEBOOKS = '/workspaces/:workspace_id/notebooks/';
const NOTEBOOK = `${NOTEBOOKS}:notebook_id/` as const;

export const listNotebooks = endpoint('listNotebooks', 'GET', NOTEBOOKS);
export const createNotebook = endpoint('createNotebook', 'POST', NOTEBOOKS, ['body']);
export const getNotebook = endpoint('getNotebook', 'GET', NOTEBOOK);
export const saveNotebook = endpoint('saveNotebook', 'PUT', NOTEBOOK, ['body']);
export const renameNotebook = endpoint('renameNotebook', 'PATCH', NOTEBOOK, ['body']);
export const deleteNotebook = endpoint('deleteNotebook', 'DELETE', NOTEBOOK);
export const createNotebookToken = endpoint(
  'createNotebookToken',
  'POST',
  '/workspaces/:workspace_id/notebook_token/',
  ['body'],
);
export const getPythonModule = endpoint('getPythonModule', 'GET', '/separatrix.py/');

export function notebooksQuery(workspace_id: string): UseQueryOptions<NotebookSummary[]> {
  return { queryKey: ['notebooks', workspace_id], queryFn: () => listNotebooks({ workspace_id }) };
}

export function refreshNotebooks(workspaceId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['notebooks', workspaceId] });
}
