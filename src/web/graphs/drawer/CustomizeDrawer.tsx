import { Drawer, Tabs } from '@mantine/core';
import { IconPin } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { usePageState, type DrawerTab } from '../pageState.ts';
import { FilesTab } from './FilesTab.tsx';
import { GraphsTab } from './GraphsTab.tsx';
import { LayoutTab } from './LayoutTab.tsx';
import { StyleTab } from './StyleTab.tsx';
import type { LabelledFile } from '../fileLabels.ts';

interface CustomizeDrawerProps {
  graphs: GraphTemplate[];
  /** The graphs that have a card on the page now. */
  shown: GraphTemplate[];
  available: LabelledFile[];
  selected: LabelledFile[];
}

export function CustomizeDrawer({
  graphs,
  shown,
  available,
  selected,
}: CustomizeDrawerProps): ReactNode {
  const { drawerOpen, pinned, tab } = usePageState();
  const noFiles = selected.length === 0;
  return (
    <Drawer.Root
      opened={drawerOpen}
      onClose={() => usePageState.setState({ drawerOpen: false })}
      position="right"
      size="27.5rem"
      zIndex={150}
      lockScroll={false}
      trapFocus={!pinned}
      closeOnEscape={!pinned}
    >
      {!pinned && <Drawer.Overlay backgroundOpacity={0.1} />}
      <Drawer.Content aria-modal={!pinned}>
        <Drawer.Header role="none">
          <Drawer.Title fw={600} mr="auto">
            Customize Graphs
          </Drawer.Title>
          <IconButton
            label="Pin the drawer"
            icon={IconPin}
            pressed={pinned}
            onClick={() => usePageState.setState({ pinned: !pinned })}
          />
          <Drawer.CloseButton ml={4} aria-label="Close" />
        </Drawer.Header>
        <Drawer.Body>
          <Tabs
            value={noFiles ? 'files' : tab}
            onChange={(value) => usePageState.setState({ tab: value as DrawerTab })}
            keepMounted={false}
          >
            <Tabs.List grow mb="md">
              <Tabs.Tab value="files">Files</Tabs.Tab>
              {['Graphs', 'Layout', 'Style'].map((name) => (
                <Tabs.Tab key={name} value={name.toLowerCase()} disabled={noFiles}>
                  {name}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            <Tabs.Panel value="files">
              <FilesTab available={available} selected={selected} />
            </Tabs.Panel>
            <Tabs.Panel value="graphs">
              <GraphsTab graphs={graphs} shown={shown} files={selected} />
            </Tabs.Panel>
            <Tabs.Panel value="layout">
              <LayoutTab />
            </Tabs.Panel>
            <Tabs.Panel value="style">
              <StyleTab fileCount={selected.length} />
            </Tabs.Panel>
          </Tabs>
        </Drawer.Body>
      </Drawer.Content>
    </Drawer.Root>
  );
}
