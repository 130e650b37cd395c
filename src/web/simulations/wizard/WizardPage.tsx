import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Redirect, useLocation, useSearchParams } from 'wouter';
import { useUser } from '../../accounts/userContext.ts';
import { queryClient } from '../../api/queryClient.ts';
import { suitesQuery } from '../../api/simulations.ts';
import { LoadFailure } from '../../components/LoadFailure.tsx';
import { Loading } from '../../components/Loading.tsx';
import type { StoredDraft } from '../../drafts/draftStore.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { originIn, rerunPath, stageIn, WIZARD_PATH } from './address.ts';
import { wizardDrafts } from './handOver.ts';
import { freshOpening, openingFor, type Opening, type Setting } from './opening.ts';
import { Wizard } from './Wizard.tsx';

const NO_SUITES =
  "Something went wrong, and we couldn't load the simulation suites. Please try refreshing the page, or contact support if the issue persists.";

function OpenWizard({ setting, first }: { setting: Setting; first: Opening }): ReactNode {
  const [, navigate] = useLocation();
  const [{ opening, count }, setShown] = useState({ opening: first, count: 0 });

  function show(next: Opening): void {
    const { parentId, startStep } = next.progress;
    navigate(parentId ? rerunPath(parentId, startStep) : WIZARD_PATH, { replace: true });
    setShown({ opening: next, count: count + 1 });
  }

  async function openDraft(restored: StoredDraft): Promise<void> {
    show({ restored, progress: await setting.drafts.open(restored) });
  }

  return (
    <Wizard
      key={count}
      {...{ setting, opening }}
      onOpenDraft={openDraft}
      onStartOver={async () => show(await freshOpening(setting, opening.progress))}
    />
  );
}

export default function WizardPage(): ReactNode {
  const { id: workspaceId, abilities } = useWorkspace();
  const userId = useUser()?.id;
  const [query] = useState(useSearchParams()[0]);
  const { data, error, refetch } = useQuery({
    queryKey: ['wizard', workspaceId, query.toString()],
    async queryFn() {
      const setting: Setting = {
        workspaceId,
        suites: await queryClient.fetchQuery(suitesQuery(workspaceId)),
        drafts: wizardDrafts({ userId, workspaceId }),
      };
      const first = await openingFor(setting, originIn(query), stageIn(query) !== undefined);
      return { setting, first };
    },
    enabled: abilities.runSimulations,
    // The query of the suites has made its own attempts.
    retry: false,
    staleTime: 'static',
    structuralSharing: false,
    gcTime: 0,
  });

  if (!abilities.runSimulations) return <Redirect to="/simulations" replace />;
  if (error)
    return (
      <LoadFailure
        title="The simulations could not be loaded"
        error={new Error(NO_SUITES)}
        onRetry={refetch}
      />
    );
  return data ? <OpenWizard {...data} /> : <Loading />;
}
