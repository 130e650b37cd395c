import { Anchor, Badge, Box, Group, Menu, Text } from '@mantine/core';
import { IconAlertTriangle, IconChartLine, IconPencil, IconReplace } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { SavedView } from '../../model/api/views.ts';
import { getViewThumbnail } from '../api/views.ts';
import { Dialog } from '../components/Dialog.tsx';
import { DeleteItem, RowMenu } from '../components/RowMenu.tsx';
import { deletionNote } from '../graphs/savedViews/deletions.ts';
import { ShotSelect } from '../graphs/savedViews/ShotSelect.tsx';
import {
  canChange,
  DeleteViewDialog,
  RenameViewDialog,
} from '../graphs/savedViews/ViewDialogs.tsx';
import { forgetViewLayout } from '../graphs/savedViews/viewLayout.ts';
import { viewPath } from '../graphs/savedViews/viewQuery.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import classes from './viewTiles.module.css';

function OtherShotDialog({ view, onClose }: { view: SavedView; onClose: () => void }): ReactNode {
  const [, navigate] = useLocation();
  function open(shotId: string): void {
    forgetViewLayout();
    navigate(viewPath(view, shotId));
  }
  return (
    <Dialog title={`Open “${view.name}” on another shot`} onClose={onClose}>
      <ShotSelect
        label="Shot"
        data-autofocus
        takenIds={view.files.map(({ id }) => id)}
        onChoose={open}
      />
    </Dialog>
  );
}

function ViewTile({ view }: { view: SavedView }): ReactNode {
  const workspace = useWorkspace();
  const mayChange = canChange(view, workspace.abilities);
  const [dialog, setDialog] = useState<'shot' | 'rename' | 'delete'>();
  const dialogProps = { view, onClose: () => setDialog(undefined) };
  const thumbnail = getViewThumbnail.url({ workspace_id: workspace.id, view_id: view.id });
  const fileNames = view.files.map(({ name }) => name).join(', ');
  const note = deletionNote(view);
  return (
    <li className={classes.tile}>
      <Link href={viewPath(view)} className={classes.picture} tabIndex={-1} aria-hidden>
        {view.has_thumbnail ? (
          <img src={`${thumbnail}?v=${view.updated_at}`} alt="" loading="lazy" />
        ) : (
          <IconChartLine size={36} stroke={1.25} />
        )}
      </Link>
      <Box p="sm" pr={6}>
        <Group gap={6} wrap="nowrap">
          <Anchor
            component={Link}
            href={viewPath(view)}
            title={view.name}
            c="inherit"
            size="sm"
            fw={600}
            mr="auto"
            truncate
          >
            {view.name}
          </Anchor>
          {!view.shared && (
            <Badge size="sm" variant="default" flex="none">
              Personal
            </Badge>
          )}
          <RowMenu subject={view.name} width={220}>
            <Menu.Item leftSection={<IconReplace size={16} />} onClick={() => setDialog('shot')}>
              Open on another shot
            </Menu.Item>
            <Menu.Item
              leftSection={<IconPencil size={16} />}
              disabled={!mayChange}
              onClick={() => setDialog('rename')}
            >
              Rename
            </Menu.Item>
            <DeleteItem disabled={!mayChange} onClick={() => setDialog('delete')} />
          </RowMenu>
        </Group>
        {note ? (
          <Group gap={6} wrap="nowrap" align="start">
            <IconAlertTriangle size={15} className={classes.warning} />
            <Text size="xs" title={note} lineClamp={2}>
              {note}
            </Text>
          </Group>
        ) : (
          <Text size="xs" c="dimmed" title={fileNames} truncate>
            {fileNames}
          </Text>
        )}
      </Box>
      {dialog === 'shot' && <OtherShotDialog {...dialogProps} />}
      {dialog === 'rename' && <RenameViewDialog {...dialogProps} />}
      {dialog === 'delete' && <DeleteViewDialog {...dialogProps} />}
    </li>
  );
}

export default function ViewTiles({ views }: { views: SavedView[] }): ReactNode {
  return (
    <ul className={classes.tiles}>
      {views.map((view) => (
        <ViewTile key={view.id} view={view} />
      ))}
    </ul>
  );
}
