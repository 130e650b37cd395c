import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { useLocation, useSearch } from 'wouter';
import { useStore } from 'zustand';
import type { NotebookSession } from './session.ts';
import { addressedNotebook } from './loaders.ts';

export const NOTEBOOK_PATH = '/jupyter';

/** Opens what the address asks for, and keeps the address a link to whatever is open. */
export function useNotebookAddress(
  workspaceId: string,
  session: NotebookSession,
): { error: Error | null; retry: () => void } {
  const [path, navigate] = useLocation();
  const search = useSearch();
  const onShow = path.startsWith(NOTEBOOK_PATH);
  const open = useStore(session.store, (state) => state.open);
  const ownSearch = open?.address;
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => session.open((drafts) => addressedNotebook(workspaceId, search, drafts)),
  });

  const writeAddress = useEffectEvent(() => {
    if (!onShow || ownSearch === undefined || ownSearch === search) return;
    navigate(`${NOTEBOOK_PATH}?${ownSearch}`, { replace: true });
  });
  const followAddress = useEffectEvent(() => {
    if (!open || (search && search !== ownSearch)) mutate();
    else writeAddress();
  });
  useEffect(() => {
    if (onShow) followAddress();
  }, [session, onShow, search]);
  useEffect(() => {
    if (!isPending) writeAddress();
  }, [isPending, ownSearch]);

  return { error, retry: () => mutate() };
}
