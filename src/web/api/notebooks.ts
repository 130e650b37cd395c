import type { UseQueryOptions } from '@tanstack/react-query';
import type {
  NewNotebook,
  Notebook,
  NotebookRevision,
  NotebookSummary,
  NotebookToken,
} from '../../model/api/notebooks.ts';
import { endpoint } from './client.ts';
import { queryClient } from './queryClient.ts';

type In<More = unknown> = { workspace_id: string } & More;
type One<More = unknown> = In<{ notebook_id: string } & More>;
const ALL = '/workspaces/:workspace_id/notebooks/';
const ONE = `${ALL}:notebook_id/`;

export const listNotebooks = endpoint<NotebookSummary[], In>('listNotebooks', 'GET', ALL);
export const getNotebook = endpoint<Notebook, One>('getNotebook', 'GET', ONE);
export const createNotebook = endpoint<NotebookSummary, In<{ body: NewNotebook }>>(
  'createNotebook',
  'POST',
  ALL,
  ['body'],
);
export const saveNotebook = endpoint<NotebookSummary, One<{ body: NotebookRevision }>>(
  'saveNotebook',
  'PUT',
  ONE,
  ['body'],
);
export const renameNotebook = endpoint<NotebookSummary, One<{ body: { name: string } }>>(
  'renameNotebook',
  'PATCH',
  ONE,
  ['body'],
);
export const deleteNotebook = endpoint<void, One>('deleteNotebook', 'DELETE', ONE);
export const createNotebookToken = endpoint<NotebookToken, In<{ body: NotebookToken }>>(
  'createNotebookToken',
  'POST',
  '/workspaces/:workspace_id/notebook_token/',
);

export function notebooksQuery(workspace_id: string): UseQueryOptions<NotebookSummary[]> {
  return { queryKey: ['notebooks', workspace_id], queryFn: () => listNotebooks({ workspace_id }) };
}

export function refreshNotebooks(workspaceId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['notebooks', workspaceId] });
}
