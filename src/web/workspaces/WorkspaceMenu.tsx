import { ActionIcon, Menu } from '@mantine/core';
import {
  IconDoorExit,
  IconKey,
  IconPencil,
  IconPlus,
  IconSettings,
  IconTrash,
  IconUsers,
  IconWorld,
  type Icon,
} from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useUser } from '../accounts/userContext.ts';
import { deleteWorkspace, leaveWorkspace, refreshWorkspaces } from '../api/workspaces.ts';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { recordOwnDeparture } from './accessNotices.ts';
import { ApiKeysDialog } from './ApiKeysDialog.tsx';
import { CollaboratorsDialog } from './CollaboratorsDialog.tsx';
import { DetailsDialog } from './DetailsDialog.tsx';
import { PublicAccessDialog } from './PublicAccessDialog.tsx';
import { LAST_WORKSPACE_KEY } from './resolution.ts';
import { forgetPublicWorkspace } from './useWorkspaces.ts';

type DialogName = 'create' | 'details' | 'collaborators' | 'access' | 'keys' | 'delete' | 'leave';

export function WorkspaceMenu(): ReactNode {
  const workspace = useWorkspace();
  const { id, name, role, abilities } = workspace;
  const signedIn = useUser() !== null;
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<DialogName>();
  const close = (): void => setDialog(undefined);

  function goElsewhere(): void {
    localStorage.removeItem(LAST_WORKSPACE_KEY);
    forgetPublicWorkspace(id);
    navigate('~/app');
  }

  async function afterDeparture(): Promise<void> {
    recordOwnDeparture(id);
    await refreshWorkspaces();
    goElsewhere();
  }

  const item = (
    label: string,
    IconComponent: Icon,
    opens: DialogName,
    allowed: boolean,
  ): ReactNode => (
    <Menu.Item
      leftSection={<IconComponent size={16} />}
      c={opens === 'delete' && allowed ? 'var(--mantine-color-error)' : undefined}
      disabled={!allowed}
      onClick={opens === 'leave' && !role ? goElsewhere : () => setDialog(opens)}
    >
      {label}
    </Menu.Item>
  );

  return (
    <>
      <Menu position="bottom-start" width={230}>
        <Menu.Target>
          <ActionIcon variant="default" c="dimmed" size={40} aria-label="Workspace menu">
            <IconSettings size={20} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {item('Create new workspace', IconPlus, 'create', signedIn)}
          <Menu.Divider />
          {item('Workspace details', IconPencil, 'details', abilities.editWorkspace)}
          {item('Collaborators', IconUsers, 'collaborators', abilities.manageCollaborators)}
          {item('Public access', IconWorld, 'access', abilities.editWorkspace)}
          {item('API keys', IconKey, 'keys', abilities.viewApiKeys)}
          <Menu.Divider />
          {item('Delete', IconTrash, 'delete', abilities.deleteWorkspace)}
          {role !== 'OWNER' && item('Leave', IconDoorExit, 'leave', true)}
        </Menu.Dropdown>
      </Menu>
      {dialog === 'create' && <DetailsDialog onClose={close} />}
      {dialog === 'details' && <DetailsDialog workspace={workspace} onClose={close} />}
      {dialog === 'collaborators' && abilities.manageCollaborators && (
        <CollaboratorsDialog onClose={close} />
      )}
      {dialog === 'access' && abilities.editWorkspace && <PublicAccessDialog onClose={close} />}
      {dialog === 'keys' && <ApiKeysDialog onClose={close} />}
      {dialog === 'delete' && (
        <ConfirmDialog
          title="Delete workspace"
          action="Delete workspace"
          onConfirm={() => deleteWorkspace({ workspace_id: id }).then(afterDeparture)}
          onClose={close}
        >
          <b>{name}</b> and everything in it will be deleted for all its collaborators. This cannot
          be undone.
        </ConfirmDialog>
      )}
      {dialog === 'leave' && (
        <ConfirmDialog
          title="Leave workspace"
          action="Leave"
          onConfirm={() => leaveWorkspace({ workspace_id: id }).then(afterDeparture)}
          onClose={close}
        >
          You will need a new invite to come back to <b>{name}</b>. Your API keys for it will be
          deleted.
        </ConfirmDialog>
      )}
    </>
  );
}
