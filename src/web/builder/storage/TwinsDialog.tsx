import { Badge, Group, NavLink } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { DictionaryEntry } from '../../../model/api/simulations.ts';
import { deleteTwin, getTwinDrawing, refreshTwins, twinsQuery } from '../../api/simulations.ts';
import { ConfirmDialog } from '../../components/ConfirmDialog.tsx';
import { Dialog } from '../../components/Dialog.tsx';
import { ErrorAlert } from '../../components/ErrorAlert.tsx';
import { IconButton } from '../../components/IconButton.tsx';
import { Loading } from '../../components/Loading.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { replaceReplica } from '../editor/commands.ts';
import { useEditor } from '../editorContext.ts';
import { replicaFrom } from './replicaFiles.ts';

export function TwinsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const editor = useEditor();
  const { id: workspaceId, abilities } = useWorkspace();
  const twins = useQuery(twinsQuery(workspaceId));
  const [doomed, setDoomed] = useState<DictionaryEntry>();
  const open = useMutation({
    mutationFn: async (id: string) =>
      replaceReplica(
        editor,
        replicaFrom(await getTwinDrawing({ workspace_id: workspaceId, twin_id: id })),
      ),
    onSuccess: onClose,
  });

  if (doomed) {
    return (
      <ConfirmDialog
        title="Delete twin"
        action="Delete"
        onConfirm={() =>
          deleteTwin({ workspace_id: workspaceId, twin_id: doomed.id }).then(() =>
            refreshTwins(workspaceId),
          )
        }
        onClose={() => setDoomed(undefined)}
      >
        Delete “{doomed.name}” from this workspace? Its simulations and their files stay, but cannot
        be re-run.
      </ConfirmDialog>
    );
  }
  return (
    <Dialog title="Open a twin" size={600} onClose={onClose}>
      {twins.isPending && <Loading height={200} />}
      <ErrorAlert error={twins.error} />
      {twins.data?.map((twin) => (
        <Group key={twin.id} gap="xs" wrap="nowrap">
          <NavLink
            component="button"
            px="sm"
            py={6}
            label={twin.name}
            description={twin.description}
            disabled={open.isPending}
            rightSection={twin.drawn && <Badge>Drawn</Badge>}
            onClick={() => open.mutate(twin.id)}
          />
          {twin.drawn && (
            <IconButton
              label={`Delete ${twin.name}`}
              icon={IconTrash}
              disabled={!abilities.runSimulations}
              onClick={() => setDoomed(twin)}
            />
          )}
        </Group>
      ))}
    </Dialog>
  );
}
