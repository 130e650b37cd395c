/** This is all of saved views that the Graphs page loads when it opens. The rest comes when it is used. */
import { Button, Menu, Skeleton } from '@mantine/core';
import { IconBookmark, IconChevronDown } from '@tabler/icons-react';
import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import type { LabelledFile } from '../fileLabels.ts';
import { useView } from '../view/store.ts';
import { showViewDialog, useViewDialog } from './actions.ts';
import { useShotKeys } from './useShotKeys.ts';
import { useOpenViewLayout } from './viewLayout.ts';

const ViewItems = lazy(() => import('./ViewsMenuItems.tsx'));
const ViewBar = lazy(() => import('./ViewBar.tsx'));
const SaveViewDialog = lazy(() => import('./SaveViewDialog.tsx'));

/** What the page shows. */
export interface PageContent {
  /** All graphs, and those of them that are not hidden, in their order. */
  graphs: GraphTemplate[];
  shown: GraphTemplate[];
  /** The selected files. */
  files: LabelledFile[];
}

/** The cards wait for an open view's layout, so that they are not first drawn in the user's own. */
export function useAwaitsView(): boolean {
  const isOpen = useView((state) => state.savedViewId !== undefined);
  return !useOpenViewLayout() && isOpen;
}

export function ViewsButton({ isOnWall = false }: { isOnWall?: boolean }): ReactNode {
  return (
    <Menu position={isOnWall ? 'top-end' : 'bottom-end'} width={280}>
      <Menu.Target>
        <Button
          variant="default"
          size={isOnWall ? 'xs' : undefined}
          leftSection={<IconBookmark size={isOnWall ? 14 : 18} />}
          rightSection={!isOnWall && <IconChevronDown size={14} />}
        >
          Views
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Suspense fallback={<Skeleton h={120} />}>
          <ViewItems />
        </Suspense>
      </Menu.Dropdown>
    </Menu>
  );
}

export function SavedViews({ graphs, shown, files }: Partial<PageContent>): ReactNode {
  useShotKeys(useWorkspace().id);
  const viewId = useView((state) => state.savedViewId);
  const isSaving = useViewDialog(({ open }) => open === 'save');
  useEffect(() => () => showViewDialog(undefined), []);
  const content = { graphs: graphs ?? [], shown: shown ?? [], files: files ?? [] };
  return (
    <>
      <Suspense>{viewId && graphs && <ViewBar viewId={viewId} content={content} />}</Suspense>
      <Suspense>{isSaving && <SaveViewDialog content={content} />}</Suspense>
    </>
  );
}
