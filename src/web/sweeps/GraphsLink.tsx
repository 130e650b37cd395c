import { Anchor } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { SweepPoint } from '../../model/api/sweeps.ts';
import { keepSweepFile, refreshSweeps } from '../api/sweeps.ts';
import { graphsPath } from '../files/FileName.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';

/** Leads to a run's graphs, or offers to run it again for the file that they need. */
export function GraphsLink({
  sweepId,
  point: { number, file_id, status, steps },
}: {
  sweepId: string;
  point: SweepPoint;
}): ReactNode {
  const { id: workspace_id, abilities } = useWorkspace();
  const keep = useMutation({
    mutationFn: () => keepSweepFile({ workspace_id, sweep_id: sweepId, number: String(number) }),
    onSettled: () => refreshSweeps(workspace_id),
  });
  if (file_id)
    return (
      <Anchor component={Link} href={graphsPath({ id: file_id })} size="sm">
        Open Graphs
      </Anchor>
    );
  if (!abilities.runSimulations || steps === 0 || status === 'queued' || status === 'running')
    return null;
  return (
    <Anchor component="button" size="sm" disabled={keep.isPending} onClick={() => keep.mutate()}>
      Run for graphs
    </Anchor>
  );
}
