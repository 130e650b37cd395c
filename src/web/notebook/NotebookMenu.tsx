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
  IconTrash,
  IconUpload,
  type Icon,
} from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { getNotebook, notebooksQuery } from '../api/notebooks.ts';
import { ConfirmDialog } from '../components/ConfirmDialog.tsx';
import { saveBlob } from '../components/saveBlob.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { RenameDialog } from './RenameDialog.tsx';
import type { NotebookSession } from './session.ts';
import { latestNotebook, uploadedNotebook } from './sources.ts';
import { blankNotebook, starterNotebook } from './starters.ts';
import type { OpenNotebook } from './storedNotebook.ts';

export function NotebookMenu({
  session,
  open,
}: {
  session: NotebookSession;
  open: OpenNotebook;
}): ReactNode {
  const { id: workspace_id, abilities } = useWorkspace();
  const notebooks = useQuery(notebooksQuery(workspace_id));
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const { mutate: switchTo, isPending } = useMutation({
    mutationFn: (load: Parameters<NotebookSession['open']>[0]) => session.open(load),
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
  const download = async (): Promise<void> => saveBlob(await session.asFile(), open.name);

  const item = (label: string, Symbol: Icon, onClick: () => unknown, allowed = true): ReactNode => (
    <Menu.Item leftSection={<Symbol size={16} />} disabled={!allowed} onClick={() => onClick()}>
      {label}
    </Menu.Item>
  );

  return (
    <>
      <Menu position="bottom-start" width={300} onOpen={() => void notebooks.refetch()}>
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
          {item('Rename', IconPencil, () => setDialog('rename'), abilities.saveNotebooks)}
          {item(
            'Delete',
            IconTrash,
            () => setDialog('delete'),
            abilities.saveNotebooks && Boolean(open.stored),
          )}
          <Menu.Divider />
          <Menu.Label>
            {notebooks.data?.length === 0 ? 'No notebooks saved yet' : 'In this workspace'}
          </Menu.Label>
          {notebooks.data?.map(({ id, name }) => (
            <Menu.Item
              key={id}
              aria-current={id === open.stored?.id}
              rightSection={id === open.stored?.id && <IconCheck size={16} />}
              style={{ overflowWrap: 'anywhere' }}
              onClick={() => switchTo(() => getNotebook({ workspace_id, notebook_id: id }))}
            >
              {name}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {dialog === 'rename' && (
        <RenameDialog name={open.name} onRename={(name) => session.rename(name)} onClose={close} />
      )}
      {dialog === 'delete' && (
        <ConfirmDialog
          title="Delete notebook"
          action="Delete"
          onConfirm={() => session.deleteAndOpen(() => latestNotebook(workspace_id))}
          onClose={close}
        >
          <b>{open.name}</b> will be deleted for everyone. This cannot be undone.
        </ConfirmDialog>
      )}
    </>
  );
}
