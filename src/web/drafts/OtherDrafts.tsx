import { Button, Group, NavLink, Text, type ButtonProps } from '@mantine/core';
import { IconHistory, IconTrash } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { IconButton } from '../components/IconButton.tsx';
import { Timestamp } from '../components/Timestamp.tsx';
import type { DraftStore, StoredDraft } from './draftStore.ts';

interface Props extends ButtonProps {
  store: Pick<DraftStore<never>, 'others' | 'remove'>;
  onOpen: (draft: StoredDraft) => Promise<void>;
}

/** Offers the drafts of other tabs and earlier visits. It shows nothing while there are none. */
export function OtherDrafts({ store, onOpen, ...button }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [toDelete, setToDelete] = useState<StoredDraft>();
  const { data: drafts = [], refetch } = useQuery({
    queryKey: ['other drafts', useId()],
    queryFn: () => store.others(),
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
  const open = useMutation({
    mutationFn: (draft: StoredDraft) => onOpen(draft),
    onSuccess: () => setOpen(false),
    onSettled: () => refetch(),
  });

  function show(): void {
    void refetch();
    setOpen(true);
  }

  if (drafts.length === 0) return null;
  return (
    <>
      <Button variant="default" leftSection={<IconHistory size={15} />} {...button} onClick={show}>
        Drafts
      </Button>
      {toDelete && (
        <ConfirmDialog
          title="Delete draft"
          action="Delete"
          onConfirm={() => store.remove(toDelete).then(() => refetch())}
          onClose={() => setToDelete(undefined)}
        >
          Delete the draft “{toDelete.title}”? This cannot be undone.
        </ConfirmDialog>
      )}
      {isOpen && !toDelete && (
        <Dialog title="Drafts in this browser" onClose={() => setOpen(false)}>
          <Text size="sm" c="dimmed" mb="sm">
            These are from other tabs and earlier visits. What you have open now is kept too.
          </Text>
          {drafts.map((draft) => (
            <Group key={draft.id} gap="xs" wrap="nowrap">
              <NavLink
                component="button"
                px="sm"
                py={6}
                label={draft.title}
                description={<Timestamp time={new Date(draft.savedAt).toISOString()} />}
                onClick={() => open.mutate(draft)}
              />
              <IconButton
                label={`Delete ${draft.title}`}
                icon={IconTrash}
                onClick={() => setToDelete(draft)}
              />
            </Group>
          ))}
        </Dialog>
      )}
    </>
  );
}
