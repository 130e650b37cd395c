import { Button, Paper } from '@mantine/core';
import { IconChartLine } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../components/EmptyState.tsx';
import { usePageState, type DrawerTab } from './pageState.ts';

function Empty({
  title,
  text,
  action,
  tab,
}: {
  title: string;
  text: string;
  action: string;
  tab: DrawerTab;
}): ReactNode {
  const button = (
    <Button onClick={() => usePageState.setState({ drawerOpen: true, tab })}>{action}</Button>
  );
  return (
    <Paper withBorder>
      <EmptyState icon={IconChartLine} title={title} actions={button}>
        {text}
      </EmptyState>
    </Paper>
  );
}

export function NoFilesSelected(): ReactNode {
  return (
    <Empty
      title="No files selected"
      text="Select a file to see its graphs, or several to compare them."
      action="Select File(s)"
      tab="files"
    />
  );
}

export function NoGraphsShown(): ReactNode {
  return (
    <Empty
      title="No graphs to show"
      text="They are all hidden, unmapped or of another dimension."
      action="Choose graphs"
      tab="graphs"
    />
  );
}
