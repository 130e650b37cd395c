import { Button, Divider, Menu, Table, Text, VisuallyHidden } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Collaborator } from '../../model/api/workspaces.ts';
import { ROLE_DETAILS } from '../../model/roles.ts';
import { fullName, useUser } from '../accounts/userContext.ts';
import { WORKSPACES_KEY } from '../api/queryClient.ts';
import {
  changeRole,
  ACCESS_POLLING,
  getCollaborators,
  refreshWorkspaces,
  removeCollaborator,
  transferWorkspace,
} from '../api/workspaces.ts';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { RemoveButton } from '../components/RemoveButton.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { Invites } from './Invites.tsx';

interface RowProps {
  collaborator: Collaborator;
  onHandOver: () => void;
}

function Row({ collaborator: { id, user, role }, onHandOver }: RowProps): ReactNode {
  const target = { workspace_id: useWorkspace().id, collaborator_id: id };
  const isMe = user.id === useUser()?.id;
  const otherRole = role === 'EDITOR' ? 'VIEWER' : 'EDITOR';
  const change = useMutation({
    mutationFn: () => changeRole({ ...target, body: { role: otherRole } }),
    onSuccess: refreshWorkspaces,
  });
  return (
    <Table.Tr>
      <Table.Td pl={0} style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm" fw={600}>
          {fullName(user)}
        </Text>
        <Text size="xs" c="dimmed">
          {[user.email, user.organization].filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td>
        <Menu position="bottom-end" width={280} withinPortal={false} floatingStrategy="fixed">
          <Menu.Target>
            <Button
              variant="default"
              size="xs"
              w={92}
              disabled={isMe}
              rightSection={<IconChevronDown size={14} />}
            >
              {ROLE_DETAILS[role].label}
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item data-mantine-stop-propagation onClick={() => change.mutate()}>
              Change role to {ROLE_DETAILS[otherRole].label}
              <Text span display="block" size="xs" c="dimmed">
                {ROLE_DETAILS[otherRole].description}
              </Text>
            </Menu.Item>
            <Menu.Item data-mantine-stop-propagation onClick={onHandOver}>
              Make owner
              <Text span display="block" size="xs" c="dimmed">
                Hands the workspace over. You become an editor.
              </Text>
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Table.Td>
      <Table.Td pr={0}>
        {!isMe && (
          <RemoveButton
            action="Remove"
            subject={`${fullName(user)} from workspace`}
            onRemove={() => removeCollaborator(target).then(refreshWorkspaces)}
          />
        )}
      </Table.Td>
    </Table.Tr>
  );
}

export function CollaboratorsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, name, collaborators } = useWorkspace();
  const [successor, setSuccessor] = useState<Collaborator>();
  const { data = collaborators } = useQuery({
    queryKey: [...WORKSPACES_KEY, id, 'collaborators'],
    queryFn: () => getCollaborators({ workspace_id: id }),
    ...ACCESS_POLLING,
  });
  if (successor) {
    const body = { collaborator_id: successor.id };
    return (
      <ConfirmDialog
        title="Hand the workspace over"
        action="Hand over"
        onConfirm={() =>
          transferWorkspace({ workspace_id: id, body }).then(refreshWorkspaces).then(onClose)
        }
        onClose={() => setSuccessor(undefined)}
      >
        <b>{fullName(successor.user)}</b> ({successor.user.email}) will own <b>{name}</b>, and you
        will be an editor. Unused invite links will stop working. Only the new owner can hand it
        back.
      </ConfirmDialog>
    );
  }
  return (
    <Dialog title="Collaborators" size="lg" onClose={onClose}>
      <Table verticalSpacing="sm">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="100%" pl={0}>
              Name
            </Table.Th>
            <Table.Th>Role</Table.Th>
            <Table.Th>
              <VisuallyHidden>Remove</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {data.map((collaborator) => (
            <Row
              key={collaborator.id}
              collaborator={collaborator}
              onHandOver={() => setSuccessor(collaborator)}
            />
          ))}
        </Table.Tbody>
      </Table>
      <Divider mb="lg" color="var(--app-line)" />
      <Invites />
    </Dialog>
  );
}
