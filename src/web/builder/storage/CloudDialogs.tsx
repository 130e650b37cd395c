import { Autocomplete, Button, Group, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { writeReplica } from '../../../model/replica/write.ts';
import { notifyError, notifySuccess } from '../../api/notifications.ts';
import { ConfirmDialog } from '../../components/ConfirmDialog.tsx';
import { Dialog, DialogActions } from '../../components/Dialog.tsx';
import { LoadFailure } from '../../components/LoadFailure.tsx';
import { Loading } from '../../components/Loading.tsx';
import { replaceReplica } from '../editor/commands.ts';
import { useEditor } from '../editorContext.ts';
import { deleteFromCloud, savedReplicasQuery, saveToCloud, type SavedReplica } from './cloud.ts';
import { replicaFrom } from './replicaFiles.ts';

const MAX_NAME_LENGTH = 100;

export function SaveDialog({ onClose }: { onClose: () => void }): ReactNode {
  const editor = useEditor();
  const names = useQuery(savedReplicasQuery).data?.map((replica) => replica.name) ?? [];
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const save = useMutation({
    mutationFn: () => saveToCloud({ name, data: writeReplica(editor.getState().replica) }),
    meta: { errorTitle: 'Failed to save replica' },
    onSuccess() {
      notifySuccess(`Saved “${name}”.`);
      onClose();
    },
  });
  return (
    <Dialog title="Save to cloud" edited={name !== ''} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <Autocomplete
          label="Name"
          description="Enter a name for your replica or select an existing one to overwrite"
          data-autofocus
          data={[...new Set(names)]}
          openOnFocus={false}
          maxLength={MAX_NAME_LENGTH}
          value={typed}
          onChange={setTyped}
        />
        {names.includes(name) && (
          <Text size="xs" c="dimmed" mt="sm">
            This replaces the replica of that name.
          </Text>
        )}
        <DialogActions onCancel={onClose}>
          <Button type="submit" disabled={!name} loading={save.isPending}>
            Save
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

export function LoadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const editor = useEditor();
  const saved = useQuery(savedReplicasQuery);
  const [doomed, setDoomed] = useState<string>();

  function load({ name, data }: SavedReplica): void {
    try {
      replaceReplica(editor, replicaFrom(data));
      onClose();
    } catch (error) {
      notifyError(error, `“${name}” cannot be loaded`);
    }
  }

  if (doomed !== undefined) {
    return (
      <ConfirmDialog
        title="Delete replica"
        action="Delete"
        onConfirm={() => deleteFromCloud(doomed)}
        onClose={() => setDoomed(undefined)}
      >
        Delete “{doomed}” from the cloud? This cannot be undone.
      </ConfirmDialog>
    );
  }
  return (
    <Dialog title="Load from cloud" onClose={onClose}>
      {saved.isPending && <Loading height={80} />}
      {saved.error && (
        <LoadFailure
          title="Your replicas could not be loaded"
          error={saved.error}
          onRetry={saved.refetch}
        />
      )}
      {saved.data?.length === 0 && (
        <Text c="dimmed" size="sm" ta="center" py="lg">
          No replicas saved yet
        </Text>
      )}
      <Group gap="sm">
        {saved.data?.map((replica) => (
          <Button.Group key={replica.name} maw="100%">
            <Button variant="default" size="xs" radius="xl" onClick={() => load(replica)}>
              {replica.name}
            </Button>
            <Button
              variant="default"
              size="xs"
              radius="xl"
              px="sm"
              flex="none"
              aria-label={`Delete ${replica.name}`}
              onClick={() => setDoomed(replica.name)}
            >
              <IconTrash size={14} />
            </Button>
          </Button.Group>
        ))}
      </Group>
    </Dialog>
  );
}
