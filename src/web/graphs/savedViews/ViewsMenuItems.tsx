import { Kbd, Menu, ScrollArea, Skeleton, Text } from '@mantine/core';
import {
  IconBookmarkPlus,
  IconChevronLeft,
  IconChevronRight,
  IconLock,
  IconUsers,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSavedViews } from '../../api/views.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { useView } from '../view/store.ts';
import { openSavedView, showViewDialog, stepShot } from './actions.ts';

const { compare } = new Intl.Collator(undefined, { numeric: true });

function ViewList(): ReactNode {
  const { data: views, error } = useSavedViews(useWorkspace().id);
  if (!views && !error) return <Skeleton h={28} m="xs" w="auto" />;
  if (!views?.length)
    return <Menu.Label>{error?.message ?? 'No views have been saved yet.'}</Menu.Label>;
  return (
    <ScrollArea.Autosize mah="40vh" scrollbars="y">
      {views
        .toSorted((a, b) => compare(a.name, b.name))
        .map((view) => (
          <Menu.Item
            key={view.id}
            title={view.shared ? 'Shared with the workspace' : 'Only for you'}
            leftSection={view.shared ? <IconUsers size={16} /> : <IconLock size={16} />}
            onClick={() => openSavedView(view)}
          >
            <Text size="sm" lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
              {view.name}
            </Text>
          </Menu.Item>
        ))}
    </ScrollArea.Autosize>
  );
}

export default function ViewsMenuItems(): ReactNode {
  const { id, abilities } = useWorkspace();
  const hasFiles = useView((state) => state.fileIds.length > 0);
  return (
    <>
      <Menu.Item
        leftSection={<IconBookmarkPlus size={16} />}
        disabled={!hasFiles || !abilities.savePersonalViews}
        onClick={() => showViewDialog('save')}
      >
        Save as a new view
      </Menu.Item>
      <Menu.Divider />
      <ViewList />
      <Menu.Divider />
      <Menu.Item
        leftSection={<IconChevronLeft size={16} />}
        rightSection={<Kbd size="xs">p</Kbd>}
        disabled={!hasFiles}
        onClick={() => stepShot(id, 'previous')}
      >
        Previous shot
      </Menu.Item>
      <Menu.Item
        leftSection={<IconChevronRight size={16} />}
        rightSection={<Kbd size="xs">n</Kbd>}
        disabled={!hasFiles}
        onClick={() => stepShot(id, 'next')}
      >
        Next shot
      </Menu.Item>
    </>
  );
}
