import { ActionIcon, Badge, Button, Group, NativeSelect, Text, Tooltip } from '@mantine/core';
import {
  IconArrowBackUp,
  IconArrowDown,
  IconArrowUp,
  IconEraser,
  IconPlayerPlay,
  IconPlayerTrackNext,
  IconPlus,
  IconRefresh,
  IconTrash,
  type Icon,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { EditorCommand, KernelState } from '../../model/notebook/editorProtocol.ts';
import { NotebookMenu } from './NotebookMenu.tsx';
import type { NotebookSession } from './session.ts';
import type { SessionState } from './workingCopy.ts';

type Action = [command: EditorCommand, label: string, icon: Icon, keys?: string];

const RUNNING: Action[] = [
  ['run', 'Run cell', IconPlayerPlay, 'Shift+Enter'],
  ['runAll', 'Run all cells', IconPlayerTrackNext],
  ['restart', 'Stop and restart Python', IconRefresh],
];
const EDITING: Action[] = [
  ['insertBelow', 'Add a cell below', IconPlus, 'B'],
  ['moveUp', 'Move cell up', IconArrowUp],
  ['moveDown', 'Move cell down', IconArrowDown],
  ['delete', 'Delete cell', IconTrash, 'D, D'],
  ['undo', 'Undo cell change', IconArrowBackUp, 'Z'],
  ['clearOutputs', 'Clear all outputs', IconEraser],
];
const CELL_TYPES = [
  { value: 'to:code', label: 'Code' },
  { value: 'to:markdown', label: 'Markdown' },
  { value: 'to:raw', label: 'Raw' },
];
const KERNEL: Record<KernelState, { children: string; color: string }> = {
  starting: { children: 'Python is starting', color: 'orange' },
  idle: { children: 'Python is ready', color: 'teal' },
  busy: { children: 'Python is busy', color: 'orange' },
  failed: { children: 'Python has stopped', color: 'red' },
};

function saveStatus({ canSave, isDeleted, isUnsaved, failure, open }: SessionState): string {
  if (isDeleted) return 'Deleted';
  if (!canSave) return isUnsaved ? 'Read-only, with changes of your own' : 'Read-only';
  if (failure) return 'Saving failed';
  if (!open?.version) return 'Not saved yet';
  return isUnsaved ? 'Unsaved changes' : 'Saved';
}

export function Toolbar({ session }: { session: NotebookSession }): ReactNode {
  const state = useStore(session.store);
  if (!state.open) return null;

  const buttons = (actions: Action[]): ReactNode => (
    <Group gap={0} wrap="nowrap">
      {actions.map(([command, label, IconComponent, keys]) => (
        <Tooltip
          key={command}
          label={keys ? `${label} (${keys})` : label}
          position="bottom"
          openDelay={300}
        >
          <ActionIcon
            variant="subtle"
            color="gray"
            c="var(--mantine-color-text)"
            size={32}
            aria-label={label}
            onClick={() => void session.editor.perform(command)}
          >
            <IconComponent size={18} stroke={1.75} />
          </ActionIcon>
        </Tooltip>
      ))}
    </Group>
  );

  return (
    <>
      <NotebookMenu session={session} />
      {buttons(RUNNING)}
      {buttons(EDITING)}
      <NativeSelect
        size="xs"
        aria-label="Cell type"
        data={CELL_TYPES}
        value={`to:${state.cellType}`}
        onChange={(event) =>
          void session.editor.perform(event.currentTarget.value as EditorCommand)
        }
      />
      <Badge
        variant="dot"
        fw={500}
        style={{ border: 0 }}
        bg="none"
        size="lg"
        fz="xs"
        px={0}
        {...KERNEL[state.kernel]}
      />
      <Group gap="sm" ml="auto" wrap="nowrap">
        <Text size="xs" c={state.failure ? 'var(--mantine-color-error)' : 'dimmed'}>
          {saveStatus(state)}
        </Text>
        <Button h={32} disabled={!state.canSave} onClick={() => void session.save('asked')}>
          Save
        </Button>
      </Group>
    </>
  );
}
