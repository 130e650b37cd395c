import { Box, Combobox, Text, UnstyledButton, useCombobox } from '@mantine/core';
import {
  IconChevronDown,
  IconEye,
  IconShare,
  IconUsers,
  IconWorld,
  type Icon,
} from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Workspace } from '../../model/api/workspaces.ts';
import { fullName } from '../accounts/userContext.ts';
import { queryClient, WORKSPACES_KEY } from '../api/queryClient.ts';
import { useWorkspaceGroups } from './useWorkspaces.ts';
import { WorkspaceIcon } from './WorkspaceIcon.tsx';
import classes from './workspaces.module.css';

const isSharedWithUser = ({ role }: Workspace): boolean => role === 'EDITOR' || role === 'VIEWER';

const MARKERS: [label: string, icon: Icon, applies: (workspace: Workspace) => boolean][] = [
  ['Read-only', IconEye, ({ abilities }) => !abilities.uploadFiles],
  ['Several collaborators', IconUsers, ({ collaborators }) => collaborators.length > 1],
  ['Shared with you', IconShare, isSharedWithUser],
  ['Public', IconWorld, ({ access }) => access === 'READONLY'],
];

function Markers({ workspace }: { workspace: Workspace }): ReactNode {
  return MARKERS.filter(([, , applies]) => applies(workspace)).map(([label, IconComponent]) => (
    <IconComponent
      key={label}
      size={16}
      title={label}
      role="img"
      color="var(--mantine-color-dimmed)"
    />
  ));
}

function ownerLine(workspace: Workspace): string {
  return isSharedWithUser(workspace)
    ? `${fullName(workspace.owner)} · ${workspace.owner.email}`
    : '';
}

const plural = (count: number): string => (count === 1 ? 'workspace' : 'workspaces');

export function WorkspaceSelector({ current }: { current?: Workspace }): ReactNode {
  const [path, navigate] = useLocation();
  const groups = useWorkspaceGroups();
  const [search, setSearch] = useState('');
  const combobox = useCombobox({
    onDropdownOpen() {
      combobox.focusSearchInput();
      void queryClient.refetchQueries({ queryKey: WORKSPACES_KEY, type: 'active', stale: true });
    },
    onDropdownClose() {
      combobox.resetSelectedOption();
      combobox.focusTarget();
      setSearch('');
    },
  });

  function group(workspaces: Workspace[], label: (count: number) => string): ReactNode {
    const wanted = search.trim().toLowerCase();
    const found = workspaces.filter((workspace) =>
      `${workspace.name}\n${ownerLine(workspace)}`.toLowerCase().includes(wanted),
    );
    return (
      <Combobox.Group label={label(workspaces.length)}>
        {found.map((workspace) => (
          <Combobox.Option
            key={workspace.id}
            value={workspace.id}
            active={workspace.id === current?.id}
            className={classes.option}
          >
            <WorkspaceIcon workspace={workspace} size={20} />
            <Box flex={1} miw={0}>
              <Text size="sm" truncate>
                {workspace.name}
              </Text>
              <Text size="xs" c="dimmed">
                {ownerLine(workspace)}
              </Text>
            </Box>
            <Markers workspace={workspace} />
          </Combobox.Option>
        ))}
        {found.length === 0 && (
          <Combobox.Option value="" disabled aria-disabled opacity={1} c="dimmed">
            Nothing found
          </Combobox.Option>
        )}
      </Combobox.Group>
    );
  }

  return (
    <Combobox
      store={combobox}
      width="min(400px, 100vw - 16px)"
      position="bottom-start"
      shadow="md"
      keepMounted={false}
      onOptionSubmit={(id) => {
        combobox.closeDropdown();
        if (id !== current?.id) navigate(`~/app/${id}${path === '/' ? '' : path}`);
      }}
    >
      <Combobox.Target targetType="button" withExpandedAttribute>
        <UnstyledButton
          className={classes.selector}
          role="combobox"
          aria-label="Workspace"
          onClick={() => combobox.toggleDropdown()}
        >
          {current && <WorkspaceIcon workspace={current} size={20} />}
          <Text span size="sm" fw={600} flex={1} truncate>
            {current?.name ?? 'Select workspace'}
          </Text>
          <IconChevronDown size={16} />
        </UnstyledButton>
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Search
          placeholder="Search workspaces"
          aria-label="Search workspaces"
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
        <Combobox.Options aria-label="Workspaces" mah="60vh" style={{ overflowY: 'auto' }}>
          {group(groups.own, (count) => `your ${count} ${plural(count)}`)}
          {group(groups.shared, (count) => `${count} shared with you`)}
          {group(groups.public, (count) => `${count} public ${plural(count)}`)}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
