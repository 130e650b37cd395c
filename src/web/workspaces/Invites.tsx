import { Button, Group, Radio, Stack, Text, Title } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { INVITABLE_ROLES, ROLE_DETAILS, type InvitableRole } from '../../model/roles.ts';
import { createInvite, listInvites, revokeInvite } from '../api/workspaces.ts';
import { CopyField } from '../components/CopyField.tsx';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { RemoveButton } from '../components/RemoveButton.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';

export function Invites(): ReactNode {
  const workspace_id = useWorkspace().id;
  const [role, setRole] = useState<InvitableRole>('VIEWER');
  const open = useQuery({
    queryKey: ['invites', workspace_id],
    queryFn: () => listInvites({ workspace_id }),
  });
  const create = useMutation({
    mutationFn: () => createInvite({ workspace_id, body: { role } }),
    onSuccess: () => open.refetch(),
    meta: { showsError: () => true },
    gcTime: 0,
  });

  async function revoke(invite_id: string): Promise<void> {
    await revokeInvite({ workspace_id, invite_id });
    if (invite_id === create.data?.id) create.reset();
    await open.refetch();
  }

  return (
    <Stack>
      <div>
        <Title order={3} size="h5">
          Invite someone
        </Title>
        <Text size="sm" c="dimmed">
          A link admits one person, and expires after its first use or after 1 month.
        </Text>
      </div>
      <Radio.Group
        aria-label="Role"
        value={role}
        onChange={(next) => setRole(next as InvitableRole)}
      >
        <Stack gap="sm">
          {INVITABLE_ROLES.map((choice) => (
            <Radio key={choice} value={choice} {...ROLE_DETAILS[choice]} />
          ))}
        </Stack>
      </Radio.Group>
      <Group>
        <Button loading={create.isPending} onClick={() => create.mutate()}>
          Create invite link
        </Button>
      </Group>
      <ErrorAlert title="Failed to create invite link, please try again." error={create.error} />
      {create.data && (
        <CopyField
          label={`${ROLE_DETAILS[create.data.role].label} invite link`}
          value={`${location.origin}/?invite=${create.data.token}`}
        />
      )}
      {create.data?.admits_new_accounts === false && (
        <Text size="sm" c="dimmed">
          This link works only for someone who has an account. The administrator of this server can
          admit new people.
        </Text>
      )}
      {open.data && open.data.length > 0 && (
        <Stack gap="xs">
          <Title order={3} size="h5">
            Unused links
          </Title>
          {open.data.map((invite) => (
            <Group key={invite.id} justify="space-between" wrap="nowrap">
              <Text size="sm" c="dimmed">
                {ROLE_DETAILS[invite.role].label}, until <Timestamp time={invite.expires_at} />
              </Text>
              <RemoveButton
                action="Revoke"
                subject="this link"
                onRemove={() => revoke(invite.id)}
              />
            </Group>
          ))}
        </Stack>
      )}
    </Stack>
  );
}
