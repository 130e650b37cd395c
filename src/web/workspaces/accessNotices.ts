/** Tells the user why a workspace, or their role in it, is not what it was. */
import { useEffect, useRef } from 'react';
import type { LostWorkspace, Workspace } from '../../model/api/workspaces.ts';
import { ROLE_DETAILS } from '../../model/roles.ts';
import { useUser } from '../accounts/userContext.ts';
import { expectedUser } from '../api/client.ts';
import { notifyInfo } from '../api/notifications.ts';
import { dismissLostWorkspace, listLostWorkspaces } from '../api/workspaces.ts';

const NOTICE_MS = 20_000;

/** The workspaces that this tab has left or deleted, whose absence needs no explaining. */
const ownDepartures = new Set<string>();

export function recordOwnDeparture(id: string): void {
  ownDepartures.add(id);
}

/** The server keeps each notice until it is closed, so that one that nobody saw is shown again. */
async function showLostWorkspaces(): Promise<LostWorkspace[]> {
  const userId = expectedUser();
  const lost = await listLostWorkspaces().catch(() => []);
  for (const { id, name, reason } of lost) {
    const message =
      reason === 'removed'
        ? `You have been removed from the workspace “${name}”. Its owner can invite you again.`
        : `The workspace “${name}” has been deleted.`;
    const onClose = (): void => {
      if (expectedUser() === userId) dismissLostWorkspace({ lost_id: id }).catch(() => {});
    };
    notifyInfo(message, { id: `lost ${id}`, onClose });
  }
  return lost;
}

export function useLostWorkspaceNotices(joined?: Workspace[]): void {
  const isSignedIn = useUser() !== null;
  const ids = joined?.map(({ id }) => id).join();
  useEffect(() => {
    if (isSignedIn && ids !== undefined) void showLostWorkspaces();
  }, [isSignedIn, ids]);
}

/**
 * Explains why the workspace in the address cannot be opened, when another is shown in its place.
 */
export async function explainUnknownWorkspace(unknownId: string): Promise<void> {
  if (ownDepartures.delete(unknownId)) return;
  if ((await showLostWorkspaces()).some(({ id }) => id === unknownId)) return;
  notifyInfo('The workspace at that address does not exist, or is not open to you.', {
    id: `unknown ${unknownId}`,
    autoClose: NOTICE_MS,
  });
}

export function useRoleNotice({ id, name, role }: Workspace): void {
  const shown = useRef({ id, role });
  useEffect(() => {
    if (shown.current.id === id && shown.current.role !== role && role) {
      notifyInfo(`Your role in “${name}” is now ${ROLE_DETAILS[role].label}.`, {
        autoClose: NOTICE_MS,
      });
    }
    shown.current = { id, role };
  }, [id, name, role]);
}
