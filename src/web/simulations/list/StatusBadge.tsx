import { Badge, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { SimulationSummary } from '../../../model/api/simulations.ts';
import { otherWarnings } from './RunFlags.tsx';

const STATUSES: Partial<Record<string, { label: string; color: string }>> = {
  new: { label: 'Starting', color: 'gray' },
  running: { label: 'Running', color: 'plasma' },
  done: { label: 'Success', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  disrupted: { label: 'Disrupted', color: 'red' },
  cancelled: { label: 'Cancelled', color: 'gray' },
};

export function StatusBadge({
  simulation: { status, cancelled, progress, warnings, flags },
}: {
  simulation: SimulationSummary;
}): ReactNode {
  const hasDisrupted = status.name === 'failed' && flags.some(({ kind }) => kind === 'disruption');
  const { label, color } = STATUSES[
    cancelled ? 'cancelled' : hasDisrupted ? 'disrupted' : status.name
  ] ?? {
    label: 'unknown',
    color: 'gray',
  };
  const steps = `${progress.completed} of ${progress.total} steps`;
  const others = otherWarnings({ warnings, flags }).length;
  return (
    <Group gap="sm" wrap="nowrap">
      <Badge color={color} flex="none" miw="max-content">
        {label}
      </Badge>
      {status.name === 'running' && (
        <Progress
          w={64}
          size="sm"
          value={(100 * progress.completed) / progress.total}
          aria-label={steps}
          title={steps}
        />
      )}
      {status.name === 'done' && others > 0 && (
        <Text size="xs" c="dimmed" flex="none">
          {others} {others === 1 ? 'warning' : 'warnings'}
        </Text>
      )}
    </Group>
  );
}
