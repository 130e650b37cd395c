import { Radio, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import type { WorkspaceAccess } from '../../model/api/workspaces.ts';
import { refreshWorkspaces, updateWorkspace } from '../api/workspaces.ts';
import { CopyField } from '../components/CopyField.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';

export function PublicAccessDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, access } = useWorkspace();
  useEffect(() => void refreshWorkspaces(), []);
  const change = useMutation({
    mutationFn: (next: WorkspaceAccess) =>
      updateWorkspace({ workspace_id: id, body: { access: next } }),
    onSuccess: refreshWorkspaces,
    scope: { id: 'access' },
  });
  return (
    <Dialog title="Public access" size={520} onClose={onClose}>
      <Stack gap="lg">
        <Radio.Group
          aria-label="Who can open this workspace"
          value={change.isPending ? change.variables : access}
          onChange={(next) => change.mutate(next as WorkspaceAccess)}
        >
          <Stack>
            <Radio value="PRIVATE" label="Private" description="Only invited users can open it." />
            <Radio
              value="READONLY"
              label="Public"
              description="Anyone with the link can view and download everything in it, without an account. They cannot change anything, or see its collaborators."
            />
          </Stack>
        </Radio.Group>
        {access === 'READONLY' && (
          <CopyField label="Public link" value={`${location.origin}/app/${id}`} />
        )}
      </Stack>
    </Dialog>
  );
}
