import { Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { PointStatus, SweepSummary } from '../../model/api/sweeps.ts';

export const STATUSES: Record<PointStatus, { label: string; color: string }> = {
  done: { label: 'Done', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  cancelled: { label: 'Cancelled', color: 'gray' },
  running: { label: 'Running', color: 'plasma' },
  queued: { label: 'Queued', color: 'gray' },
};

const IN_BAR = ['done', 'failed', 'cancelled', 'running'] as const;

export function SweepProgress({ sweep: { counts } }: { sweep: SweepSummary }): ReactNode {
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  const others = IN_BAR.slice(1)
    .filter((status) => counts[status] > 0)
    .map((status) => `${counts[status]} ${status}`);
  return (
    <Group gap="sm" style={{ rowGap: 2 }}>
      <Progress.Root w={96} size="sm" aria-hidden>
        {IN_BAR.map((status) => (
          <Progress.Section
            key={status}
            value={(100 * counts[status]) / total}
            color={STATUSES[status].color}
            withAria={false}
          />
        ))}
      </Progress.Root>
      <Text size="sm">{[`${counts.done} of ${total} done`, ...others].join(', ')}</Text>
    </Group>
  );
}
