import { Button, Stack, Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { ASPECT_RATIOS } from '../arrangement.ts';
import { usePageState } from '../pageState.ts';
import { changeLayout, useLayout } from '../settings.ts';
import { Choice } from './Choice.tsx';

const numbered = (labels: string[]): Record<string, string> =>
  Object.fromEntries(labels.map((label, index) => [index + 1, label]));

export function LayoutTab(): ReactNode {
  const layout = useLayout();
  const showsFrameTimes = usePageState((state) => state.showsFrameTimes ?? false);
  return (
    <Stack gap="lg">
      <Switch
        label="Show floating settings button"
        checked={layout.showFloatingSettingsButton}
        onChange={(event) =>
          changeLayout({ showFloatingSettingsButton: event.currentTarget.checked })
        }
      />
      <Switch
        label="Show frame times"
        checked={showsFrameTimes}
        onChange={() => usePageState.setState({ showsFrameTimes: !showsFrameTimes })}
      />
      <Choice
        label="Maximum columns"
        description="Small screens show fewer: a column is at least 300 px wide."
        options={numbered(['1', '2', '3', '4'])}
        value={String(layout.columns)}
        onChange={(value) => changeLayout({ columns: Number(value) })}
      />
      <Choice
        label="Cell aspect ratio"
        options={numbered(ASPECT_RATIOS)}
        value={String(layout.cellAspectRatio)}
        onChange={(value) => changeLayout({ cellAspectRatio: Number(value) })}
      />
      <Button
        variant="default"
        disabled={!layout.graphOrder}
        onClick={() => changeLayout({ graphOrder: null })}
      >
        Reset graph sorting order
      </Button>
    </Stack>
  );
}
