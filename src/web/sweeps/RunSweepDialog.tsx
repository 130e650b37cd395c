import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { SimulationSummary } from '../../model/api/simulations.ts';
import { listSweepParameters } from '../api/sweeps.ts';
import { Dialog } from '../components/Dialog.tsx';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { Loading } from '../components/Loading.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { SweepDialog } from './SweepDialog.tsx';

export function RunSweepDialog({
  run,
  onClose,
}: {
  run: SimulationSummary;
  onClose: () => void;
}): ReactNode {
  const workspace_id = useWorkspace().id;
  const subject = { simulation_id: run.id };
  const { data: parameters, error } = useQuery({
    queryKey: ['sweep parameters', workspace_id, run.id],
    queryFn: () => listSweepParameters({ workspace_id, ...subject }),
    staleTime: Infinity,
  });
  if (parameters)
    return <SweepDialog {...{ subject, parameters, onClose }} subjectName={run.name} />;
  return (
    <Dialog title="New Sweep" size="lg" onClose={onClose}>
      {error ? <ErrorAlert error={error} /> : <Loading height={200} />}
    </Dialog>
  );
}
