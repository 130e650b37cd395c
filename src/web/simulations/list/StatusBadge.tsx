import { Badge, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { SimulationSummary } from '../../../model/api/simulations.ts';

const STATUSES: Partial<Record<string, { label: string; color: string }>> = {
  new: { label: 'Starting', color: 'gray' },
  running: { label: 'Running', color: 'plasma' },
  done: { label: 'Success', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  cancelled: { label: 'Cancelled', color: 'gray' },
};

export function StatusBadge({
  simulation: { status, cancelled, progress, warnings },
}: {
  simulation: SimulationSummary;
}): ReactNode {
  const { label, color } = STATUSES[cancelled ? 'cancelled' : status.name] ?? {
    label: 'unknown',
    color: 'gray',
  };
  const steps = `${progress.completed} of ${progress.total} steps`;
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
      {status.name === 'done' && warnings.length > 0 && (
        <Text size="xs" c="dimmed" flex="none">
          {warnings.length} {warnings.length === 1 ? 'warning' : 'warnings'}
        </Text>
      )}
    </Group>
  );
}
