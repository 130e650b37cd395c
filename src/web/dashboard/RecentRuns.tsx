import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useSimulationPage } from '../api/simulations.ts';
import { graphsPath } from '../files/FileName.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { StatusBadge } from '../simulations/list/StatusBadge.tsx';
import { Recent, RECENT_COUNT } from './Recent.tsx';

export function RecentRuns(): ReactNode {
  const query = useSimulationPage(useWorkspace().id, { page: 1, page_size: RECENT_COUNT });
  return (
    <Recent
      title="Recent runs"
      all={{ path: '/simulations', noun: 'simulations' }}
      whenEmpty="Simulations will appear here."
      query={query}
      timeOf={(run) => run.created_at}
    >
      {(run) => (
        <>
          <Anchor
            component={Link}
            href={run.file ? graphsPath(run.file) : '/simulations'}
            size="sm"
            fw={500}
            mr="auto"
            truncate
          >
            {run.name} · {run.digital_twin.name} · {run.preset.name}
          </Anchor>
          <StatusBadge simulation={run} />
        </>
      )}
    </Recent>
  );
}
