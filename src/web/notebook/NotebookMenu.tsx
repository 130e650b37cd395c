import { Button, Menu, Text } from '@mantine/core';
import { useFileDialog } from '@mantine/hooks';
import {
  IconBulb,
  IconCheck,
  IconChevronDown,
  IconDownload,
  IconNotebook,
  IconPencil,
  IconPlus,
  IconRestore,
  IconTrash,
  IconUpload,
  type Icon,
} from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { notebookStem } from '../../model/names.ts';
import { notebooksQuery } from '../api/notebooks.ts';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { RenameDialog } from '../components/RenameDialog.tsx';
import { saveBlob } from '../components/saveBlob.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import type { NotebookSession } from './session.ts';
import {
  addressedNotebook,
  latestNotebook,
  storedNotebook,
  uploadedNotebook,
  type NotebookLoader,
} from './loaders.ts';
import { blankNotebook, starterNotebook } from './starters.ts';

export function NotebookMenu({ session }: { session: NotebookSession }): ReactNode {
  const { id: workspace_id, abilities } = useWorkspace();
  const { isUnsaved, isDeleted, ...state } = useStore(session.store);
  const open = state.open!;
  const isStored = open.version !== undefined && !isDeleted;
  const notebooks = useQuery(notebooksQuery(workspace_id));
  const drafts = useQuery({
    queryKey: ['notebookDrafts', workspace_id],
    queryFn: () => session.drafts(),
    select: (all) => all.filter((draft) => draft.open.id !== open.id),
    enabled: false,
    structuralSharing: false,
    gcTime: 0,
  });
  const [dialog, setDialog] = useState<'rename' | 'discard' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const { mutate: switchTo, isPending } = useMutation({
    mutationFn: (load: NotebookLoader) => session.open(load),
  });
  const picker = useFileDialog({
    accept: '.ipynb',
    multiple: false,
    resetOnOpen: true,
    onChange(files) {
      const file = files?.[0];
      if (file) switchTo(() => uploadedNotebook(workspace_id, file));
    },
  });
  const download = (): void => saveBlob(session.asFile(), open.name);
  const asStored: NotebookLoader = (others) =>
    addressedNotebook(workspace_id, isDeleted ? '' : open.address, others);

  const item = (
    label: string,
    IconComponent: Icon,
    onClick: () => unknown,
    allowed = true,
  ): ReactNode => (
    <Menu.Item
      leftSection={<IconComponent size={16} />}
      disabled={!allowed}
      onClick={() => onClick()}
    >
      {label}
    </Menu.Item>
  );

  return (
    <>
      <Menu
        position="bottom-start"
        width={300}
        onOpen={() => void Promise.all([notebooks.refetch(), drafts.refetch()])}
      >
        <Menu.Target>
          <Button
            variant="default"
            h={32}
            px="sm"
            maw={280}
            loading={isPending}
            aria-label={`Notebook: ${open.name}`}
            leftSection={<IconNotebook size={16} />}
            rightSection={<IconChevronDown size={16} />}
          >
            <Text span inherit truncate lh={1.5}>
              {open.name}
            </Text>
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah="70vh" style={{ overflowY: 'auto' }}>
          {item('New notebook', IconPlus, () => switchTo(blankNotebook))}
          {item('Starter notebook', IconBulb, () => switchTo(starterNotebook))}
          {item('Upload', IconUpload, picker.open, abilities.saveNotebooks)}
          <Menu.Divider />
          {item('Download', IconDownload, download)}
          {item(
            'Rename',
            IconPencil,
            () => setDialog('rename'),
            abilities.saveNotebooks && !isDeleted,
          )}
          {item('Discard unsaved changes', IconRestore, () => setDialog('discard'), isUnsaved)}
          {item(
            'Delete',
            IconTrash,
            () => setDialog('delete'),
            abilities.saveNotebooks && isStored,
          )}
          <Menu.Divider />
          {Boolean(drafts.data?.length) && <Menu.Label>Unsaved in this browser</Menu.Label>}
          {drafts.data?.map((draft) => (
            <Menu.Item
              key={draft.key}
              style={{ overflowWrap: 'anywhere' }}
              onClick={() => switchTo(() => draft)}
            >
              {draft.open.name}
            </Menu.Item>
          ))}
          <Menu.Label>
            {notebooks.data?.length === 0 ? 'No notebooks saved yet' : 'In this workspace'}
          </Menu.Label>
          {notebooks.data?.map(({ id, name }) => (
            <Menu.Item
              key={id}
              aria-current={id === open.id}
              rightSection={id === open.id && <IconCheck size={16} />}
              style={{ overflowWrap: 'anywhere' }}
              onClick={() =>
                id !== open.id && switchTo((others) => storedNotebook(workspace_id, id, others))
              }
            >
              {name}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {dialog === 'rename' && (
        <RenameDialog
          title="Rename notebook"
          name={notebookStem(open.name)}
          onRename={(name) => session.rename(name)}
          onClose={close}
        />
      )}
      {dialog === 'discard' && (
        <ConfirmDialog
          title="Discard unsaved changes"
          action="Discard"
          onConfirm={() => session.discardAndOpen(asStored)}
          onClose={close}
        >
          What you have changed in <b>{open.name}</b> since it was last saved will be lost.
        </ConfirmDialog>
      )}
      {dialog === 'delete' && (
        <ConfirmDialog
          title="Delete notebook"
          action="Delete"
          onConfirm={() => session.deleteAndOpen((others) => latestNotebook(workspace_id, others))}
          onClose={close}
        >
          <b>{open.name}</b> will be deleted for everyone. This cannot be undone.
        </ConfirmDialog>
      )}
    </>
  );
}
