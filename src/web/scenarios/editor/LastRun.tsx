import { Anchor, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { SimulationSummary } from '../../../model/api/simulations.ts';
import { graphsPath } from '../../files/FileName.tsx';
import { StatusBadge } from '../../simulations/list/StatusBadge.tsx';

export function LastRun({ run }: { run: SimulationSummary }): ReactNode {
  return (
    <Group gap="sm" role="status" aria-label="Last run">
      <Text size="sm" fw={500}>
        {run.name}
      </Text>
      <StatusBadge simulation={run} />
      {run.file && (
        <Anchor component={Link} href={graphsPath(run.file)} size="sm">
          Open Graphs
        </Anchor>
      )}
    </Group>
  );
}
