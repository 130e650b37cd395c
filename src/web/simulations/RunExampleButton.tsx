import { Button, Loader } from '@mantine/core';
import { IconPlayerPlay } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { DataFile } from '../../model/api/files.ts';
import { queryClient } from '../api/queryClient.ts';
import {
  createSimulation,
  getDefaultInput,
  statesOf,
  suiteFields,
  suitesQuery,
} from '../api/simulations.ts';
import { graphsPath } from '../files/FileName.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';

const EXAMPLE = { twin: 'd3d2024', preset: 'heated-ramp', simulator: 'SPX' };

async function runExample(
  workspaceId: string,
  onProgress: (fraction: number) => void,
): Promise<DataFile> {
  const suite = (await queryClient.fetchQuery(suitesQuery(workspaceId))).find(
    ({ digital_twin, preset, simulator }) =>
      digital_twin.key === EXAMPLE.twin &&
      preset.key === EXAMPLE.preset &&
      simulator.key === EXAMPLE.simulator,
  )!;
  const body = { ...suiteFields(suite), input: await getDefaultInput(workspaceId, suite) };
  let run = await createSimulation({ workspace_id: workspaceId, body });
  for await (run of statesOf(workspaceId, run))
    onProgress(run.progress.completed / run.progress.total);
  if (!run.file) throw new Error(run.reason ?? 'It left no output.');
  return run.file;
}

/** Simulates a heated ramp on DIII-D, and ends on its graphs. */
export function RunExampleButton(): ReactNode {
  const { id, abilities } = useWorkspace();
  const [, navigate] = useLocation();
  const [fraction, setFraction] = useState(0);
  const example = useMutation({
    mutationFn: () => runExample(id, setFraction),
    meta: { errorTitle: 'The example did not run' },
  });
  return (
    <Button
      variant="default"
      disabled={!abilities.runSimulations}
      aria-busy={example.isPending}
      leftSection={example.isPending ? <Loader size={16} /> : <IconPlayerPlay size={18} />}
      onClick={() =>
        example.isPending ||
        example.mutate(undefined, { onSuccess: (file) => navigate(graphsPath(file)) })
      }
    >
      {example.isPending ? `Simulating DIII-D… ${Math.round(100 * fraction)}%` : 'Run an example'}
    </Button>
  );
}
