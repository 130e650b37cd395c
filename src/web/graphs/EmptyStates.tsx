import { Button, Paper, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconChartLine } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { usePageState, type DrawerTab } from './pageState.ts';

function Empty({ title, text, action, tab }: { title: string; text: string; action: string; tab: DrawerTab }): ReactNode {
  return (
    <Paper withBorder radius="md" py={64} px="md">
      <Stack align="center" gap="sm" ta="center">
        <ThemeIcon variant="light" size={48} radius="xl">
          <IconChartLine />
        </ThemeIcon>
        <Text fw={600}>{title}</Text>
        <Text size="sm" c="dimmed">
          {text}
        </Text>
        <Button mt="sm" onClick={() => usePageState.setState({ drawerOpen: true, tab })}>
          {action}
        </Button>
      </Stack>
    </Paper>
  );
}

export function NoFilesSelected(): ReactNode {
  return <Empty title="No files selected" text="Select a file to see its graphs, or several to compare them." action="Select File(s)" tab="files" />;
}

export function NoGraphsShown(): ReactNode {
  return <Empty title="No graphs to show" text="They are all hidden, unmapped or of another dimension." action="Choose graphs" tab="graphs" />;
}
