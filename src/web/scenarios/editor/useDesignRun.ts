/** Takes a design to the simulator: straight into a run, or into the wizard. */
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { NO_PRESET, type SimulationSummary } from '../../../model/api/simulations.ts';
import type { SimulationInput } from '../../../model/simulation/schema.ts';
import { useUser } from '../../accounts/userContext.ts';
import { createSimulation, statesOf } from '../../api/simulations.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { handOver } from '../../simulations/wizard/handOver.ts';
import { useDocument } from './editorContext.ts';

const SUITE = { type: 'evolution', simulator: 'SPX' };

type Action = UseMutationResult<void, Error, SimulationInput>;

export interface DesignRun {
  /** The last run that was started here. */
  run?: SimulationSummary;
  simulate: Action;
  openInWizard: Action;
}

export function useDesignRun(): DesignRun {
  const workspace_id = useWorkspace().id;
  const userId = useUser()?.id;
  const document = useDocument();
  const [, navigate] = useLocation();
  const [run, setRun] = useState<SimulationSummary>();
  const simulate = useMutation({
    async mutationFn(input: SimulationInput) {
      const { name, content } = document.state;
      const body = {
        ...SUITE,
        digital_twin: content.twin,
        preset: NO_PRESET,
        input_file: name,
        input,
      };
      const started = await createSimulation({ workspace_id, body });
      setRun(started);
      for await (const state of statesOf(workspace_id, started)) setRun(state);
    },
    onError: () => setRun(undefined),
  });
  const openInWizard = useMutation({
    async mutationFn(input: SimulationInput) {
      const { name, content } = document.state;
      const selection = {
        digital_twin: content.twin,
        simulation_type: SUITE.type,
        simulator: SUITE.simulator,
      };
      navigate(await handOver({ userId, workspaceId: workspace_id }, selection, name, input));
    },
  });
  return { run, simulate, openInWizard };
}
