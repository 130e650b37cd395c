import { Badge, Tabs } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import classes from './builder.module.css';
import { useEditor } from './editorContext.ts';
import { Inspector } from './inspector/Inspector.tsx';
import { ProblemList } from './inspector/ProblemList.tsx';
import type { Checked } from './useProblems.ts';

export function SidePanel({ checked }: { checked: Checked }): ReactNode {
  const editor = useEditor();
  const [tab, setTab] = useState<string | null>('shape');
  // A shape that was just drawn is shown, for its metadata to be filled in.
  useEffect(
    () =>
      editor.subscribe(
        (state, before) =>
          before.tool.name === 'building' &&
          state.selection !== before.selection &&
          state.selection.size > 0 &&
          setTab('shape'),
      ),
    [editor],
  );
  const count = checked.problems.length;

  return (
    <Tabs className={classes.panel} value={tab} onChange={setTab} keepMounted={false}>
      <Tabs.List grow>
        <Tabs.Tab value="shape" py="sm">
          Shape
        </Tabs.Tab>
        <Tabs.Tab
          value="problems"
          py="sm"
          rightSection={
            count > 0 && (
              <Badge color="red" variant="filled" size="sm" px={6}>
                {count}
              </Badge>
            )
          }
        >
          Problems
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="shape" className={classes.tab}>
        <Inspector problems={checked.problems} />
      </Tabs.Panel>
      <Tabs.Panel value="problems" className={classes.tab}>
        <ProblemList {...checked} />
      </Tabs.Panel>
    </Tabs>
  );
}
