import { Badge, Tabs } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import classes from './builder.module.css';
import { useEditor } from './editorContext.ts';
import { Inspector } from './inspector/Inspector.tsx';
import { NeedsSection, ProblemList } from './inspector/ProblemList.tsx';
import { PlasmaPanel } from './plasma/PlasmaPanel.tsx';
import type { Checked } from './useProblems.ts';

export function SidePanel({ checked }: { checked: Checked }): ReactNode {
  const editor = useEditor();
  const [tab, setTab] = useState<string | null>(editor.getState().isSolving ? 'plasma' : 'shape');
  useEffect(
    () =>
      editor.subscribe((state, before) => {
        const hasJustDrawn =
          before.tool.name === 'building' &&
          state.selection !== before.selection &&
          state.selection.size > 0;
        if (hasJustDrawn) setTab('shape');
        if (state.isSolving && !before.isSolving) setTab('plasma');
      }),
    [editor],
  );
  const count = checked.problems.length;

  return (
    <Tabs className={classes.panel} value={tab} onChange={setTab} keepMounted={false}>
      <Tabs.List grow>
        <Tabs.Tab value="shape" py="sm" px="xs">
          Shape
        </Tabs.Tab>
        <Tabs.Tab
          value="problems"
          py="sm"
          px="xs"
          rightSection={
            count > 0 && (
              <Badge color="red" variant="filled" size="sm" px={6} miw="max-content">
                {count}
              </Badge>
            )
          }
        >
          Problems
        </Tabs.Tab>
        <Tabs.Tab value="plasma" py="sm" px="xs">
          Plasma
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="shape" className={classes.tab}>
        <Inspector problems={checked.problems} />
      </Tabs.Panel>
      <Tabs.Panel value="problems" className={classes.tab}>
        <ProblemList {...checked} />
        <NeedsSection />
      </Tabs.Panel>
      <Tabs.Panel value="plasma" className={classes.tab}>
        <PlasmaPanel />
      </Tabs.Panel>
    </Tabs>
  );
}
