import { Alert, Badge, Button, Group, Menu, Paper, Skeleton, Text } from '@mantine/core';
import {
  IconAlertTriangle,
  IconArrowBackUp,
  IconBookmark,
  IconChevronLeft,
  IconChevronRight,
  IconPencil,
  IconX,
} from '@tabler/icons-react';
import { useRef, type ReactNode } from 'react';
import type { SavedView } from '../../../model/api/views.ts';
import { changeView } from '../../api/views.ts';
import { ConfirmDialog } from '../../components/ConfirmDialog.tsx';
import { IconButton } from '../../components/IconButton.tsx';
import { DeleteItem, RowMenu } from '../../components/RowMenu.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { readView, writeView } from '../view/link.ts';
import { useView, type View } from '../view/store.ts';
import {
  closeSavedView,
  goToShot,
  openSavedView,
  showViewDialog,
  stepShot,
  useViewDialog,
} from './actions.ts';
import { deletionNote } from './deletions.ts';
import type { PageContent } from './SavedViews.tsx';
import { ShotSelect } from './ShotSelect.tsx';
import { useOpening } from './useOpening.ts';
import { useSaving } from './useSaving.ts';
import { canChange, DeleteViewDialog, RenameViewDialog } from './ViewDialogs.tsx';
import { steppedFile } from './viewQuery.ts';

const closeDialog = (): void => showViewDialog(undefined);

/** The same view can be written with its parameters in any order. */
const comparable = (view: View): string =>
  writeView({ ...view, savedViewId: undefined })
    .split('&')
    .sort()
    .join('&');

function ShotStepper({ files }: Pick<PageContent, 'files'>): ReactNode {
  const workspaceId = useWorkspace().id;
  const fileIds = useView((state) => state.fileIds);
  const steppedId = useView((state) => steppedFile(state.fileIds, state.referenceId));
  const ref = useRef<HTMLDivElement>(null);
  function choose(shotId: string): void {
    goToShot(shotId);
    // The field would take the keys that step as text to search for.
    ref.current!.querySelector('button')!.focus();
  }
  return (
    <Group ref={ref} gap={4} wrap="nowrap" flex="0 1 340px" miw={0}>
      <IconButton
        label="Previous shot (p)"
        icon={IconChevronLeft}
        onClick={() => stepShot(workspaceId, 'previous')}
      />
      <ShotSelect
        size="xs"
        flex={1}
        aria-label="Shot"
        shot={files.find(({ id }) => id === steppedId)}
        takenIds={fileIds}
        onChoose={choose}
      />
      <IconButton
        label="Next shot (n)"
        icon={IconChevronRight}
        onClick={() => stepShot(workspaceId, 'next')}
      />
    </Group>
  );
}

function ViewActions({ view, content }: { view: SavedView; content: PageContent }): ReactNode {
  const workspace = useWorkspace();
  const mayChange = canChange(view, workspace.abilities);
  const dialog = useViewDialog(({ open }) => open);
  const { layout, save } = useSaving(content);
  const savedQuery = comparable(readView(view.query));
  // During play the time changes with every frame, and so the view is taken as changed.
  const hasMoved = useView((state) => state.playing.length > 0 || comparable(state) !== savedQuery);
  const isChanged = hasMoved || JSON.stringify(layout) !== JSON.stringify(view.layout);
  return (
    <Group gap={4} wrap="nowrap" ml="auto">
      {mayChange && (
        <Button
          size="xs"
          variant="default"
          mr={4}
          disabled={!isChanged || content.files.length === 0}
          onClick={() => showViewDialog('update')}
        >
          Update view
        </Button>
      )}
      <RowMenu subject={view.name} width={220}>
        <Menu.Item
          leftSection={<IconArrowBackUp size={16} />}
          disabled={!isChanged}
          onClick={() => openSavedView(view)}
        >
          Go back to the saved view
        </Menu.Item>
        <Menu.Item
          leftSection={<IconPencil size={16} />}
          disabled={!mayChange}
          onClick={() => showViewDialog('rename')}
        >
          Rename
        </Menu.Item>
        <DeleteItem disabled={!mayChange} onClick={() => showViewDialog('delete')} />
      </RowMenu>
      <IconButton label="Close view" icon={IconX} onClick={closeSavedView} />
      {dialog === 'update' && (
        <ConfirmDialog
          title="Update view"
          action="Update"
          onConfirm={() => save((changes) => changeView(workspace.id, view, changes))}
          onClose={closeDialog}
        >
          The present files, cards, layout and zooms will replace those of “{view.name}”
          {view.shared && ', for everyone'}.
        </ConfirmDialog>
      )}
      {dialog === 'rename' && <RenameViewDialog view={view} onClose={closeDialog} />}
      {dialog === 'delete' && (
        <DeleteViewDialog view={view} onDeleted={closeSavedView} onClose={closeDialog} />
      )}
    </Group>
  );
}

export default function ViewBar({
  viewId,
  content,
}: {
  viewId: string;
  content: PageContent;
}): ReactNode {
  const view = useOpening(viewId, content.graphs);
  const hasFiles = useView((state) => state.fileIds.length > 0);
  if (!view) return <Skeleton h={48} mb="md" />;
  const note = deletionNote(view);
  return (
    <>
      <Paper component="section" aria-label="Saved view" withBorder px="sm" py={8} mb="md">
        <Group gap="xs">
          <Group gap="xs" wrap="nowrap" flex="1 1 200px" miw={0}>
            <IconBookmark size={18} color="var(--mantine-color-anchor)" style={{ flex: 'none' }} />
            <Text size="sm" fw={600} title={view.name} truncate>
              {view.name}
            </Text>
            <Badge size="sm" variant="default" flex="none">
              {view.shared ? 'Shared' : 'Personal'}
            </Badge>
          </Group>
          <ShotStepper files={content.files} />
          <ViewActions view={view} content={content} />
        </Group>
      </Paper>
      {note && (
        <Alert color="yellow" mb="md" icon={<IconAlertTriangle size={20} />}>
          {note} {hasFiles ? 'The view is shown with what is left.' : 'Choose another shot above.'}
        </Alert>
      )}
    </>
  );
}
