import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Redirect } from 'wouter';
import type { Suite } from '../../../model/api/simulations.ts';
import { notifyError } from '../../api/notifications.ts';
import { queryClient } from '../../api/queryClient.ts';
import { getSimulation, suitesQuery } from '../../api/simulations.ts';
import { LoadFailure } from '../../components/LoadFailure.tsx';
import { Loading } from '../../components/Loading.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { draftFrom } from '../input/draft.ts';
import { availableSuites, settled } from './selection.ts';
import { Wizard, type Progress } from './Wizard.tsx';

/** What a link to the wizard may carry in its navigation state. */
interface Origin {
  parentId?: string;
  twinId?: string;
}

const NO_SUITES =
  "Something went wrong, and we couldn't load the simulation suites. Please try refreshing the page, or contact support if the issue persists.";

async function rerunOf(
  workspaceId: string,
  parentId: string,
  suites: Suite[],
): Promise<Progress | undefined> {
  const parent = await getSimulation({ workspace_id: workspaceId, simulation_id: parentId }).catch(
    () => undefined,
  );
  if (parent) {
    const selection = {
      digital_twin: parent.digital_twin.id,
      simulation_type: parent.type.id,
      simulator: parent.simulator.id,
    };
    if (availableSuites(suites, selection).length > 0) {
      return {
        stage: 1,
        selection,
        presetId: parent.preset.id,
        parentId,
        draft: draftFrom(parent.input),
      };
    }
  }
  notifyError(
    `Failed to re-run simulation.${parent ? ' Simulation suite is not available anymore.' : ''}`,
  );
  history.replaceState(null, '');
  return undefined;
}

export default function WizardPage(): ReactNode {
  const { id: workspaceId, abilities } = useWorkspace();
  const [{ parentId, twinId }] = useState<Origin>(() => ({
    parentId: new URLSearchParams(location.search).get('rerun') ?? undefined,
    twinId: new URLSearchParams(location.search).get('twin') ?? undefined,
  }));
  const opening = useQuery({
    queryKey: ['wizard', workspaceId, parentId, twinId],
    async queryFn() {
      const suites = await queryClient.fetchQuery(suitesQuery(workspaceId));
      const rerun =
        parentId === undefined ? undefined : await rerunOf(workspaceId, parentId, suites);
      return {
        suites,
        start: rerun ?? { stage: 0, selection: settled(suites, { digital_twin: twinId }) },
      };
    },
    enabled: abilities.runSimulations,
    // The query of the suites has made its own attempts.
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });

  if (!abilities.runSimulations) return <Redirect to="/simulations" replace />;
  if (opening.error)
    return (
      <LoadFailure
        title="The simulations could not be loaded"
        error={new Error(NO_SUITES)}
        onRetry={opening.refetch}
      />
    );
  return opening.data ? <Wizard {...opening.data} /> : <Loading />;
}
