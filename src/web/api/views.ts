import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { NewView, SavedView, ViewChanges } from '../../model/api/views.ts';
import { endpoint } from './endpoint.ts';
import { queryClient } from './queryClient.ts';

const WORKSPACE = '/workspaces/:workspace_id/';
const SHARED = `${WORKSPACE}views/` as const;
const PERSONAL = `${WORKSPACE}personal_views/` as const;

const listViews = endpoint('listViews', 'GET', SHARED);
const createShared = endpoint('createSharedView', 'POST', SHARED, ['body']);
const changeShared = endpoint('changeSharedView', 'PATCH', `${SHARED}:view_id/`, ['body']);
const deleteShared = endpoint('deleteSharedView', 'DELETE', `${SHARED}:view_id/`);
const createPersonal = endpoint('createPersonalView', 'POST', PERSONAL, ['body']);
const changePersonal = endpoint('changePersonalView', 'PATCH', `${PERSONAL}:view_id/`, ['body']);
const deletePersonal = endpoint('deletePersonalView', 'DELETE', `${PERSONAL}:view_id/`);
export const getViewThumbnail = endpoint('getViewThumbnail', 'GET', `${SHARED}:view_id/thumbnail/`);
export const getNeighbours = endpoint(
  'getNeighbours',
  'GET',
  `${WORKSPACE}files/:file_id/neighbours/`,
);

const keyOf = (workspaceId: string): string[] => ['views', workspaceId];

export function useSavedViews(workspace_id: string): UseQueryResult<SavedView[]> {
  return useQuery({
    queryKey: keyOf(workspace_id),
    queryFn: () => listViews({ workspace_id }),
    refetchOnWindowFocus: true,
  });
}

/** Takes a change into the list at once, so that a view can be opened as soon as it is saved. */
async function noteChange(workspaceId: string, id: string, view?: SavedView): Promise<void> {
  const queryKey = keyOf(workspaceId);
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, (views: SavedView[] = []) => [
    ...(view ? [view] : []),
    ...views.filter((other) => other.id !== id),
  ]);
  void queryClient.invalidateQueries({ queryKey });
}

export async function createView(
  workspace_id: string,
  shared: boolean,
  body: NewView,
): Promise<SavedView> {
  const view = await (shared ? createShared : createPersonal)({ workspace_id, body });
  await noteChange(workspace_id, view.id, view);
  return view;
}

export async function changeView(
  workspace_id: string,
  { id, shared }: SavedView,
  body: ViewChanges,
): Promise<SavedView> {
  const view = await (shared ? changeShared : changePersonal)({ workspace_id, view_id: id, body });
  await noteChange(workspace_id, id, view);
  return view;
}

export async function deleteView(workspace_id: string, { id, shared }: SavedView): Promise<void> {
  await (shared ? deleteShared : deletePersonal)({ workspace_id, view_id: id });
  await noteChange(workspace_id, id);
}
