import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { useParams } from 'wouter';
import { useUser } from '../../accounts/userContext.ts';
import { hasStatus } from '../../api/client.ts';
import { basisQuery } from '../../api/scenarios.ts';
import { LoadFailure } from '../../components/LoadFailure.tsx';
import { Loading } from '../../components/Loading.tsx';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { openDocument } from '../document/openDocument.ts';
import { Editor } from './Editor.tsx';
import { DocumentContext, useDocument, useDocumentState } from './editorContext.ts';

/** The edits of others appear, and a failed save is tried again, after at most this long. */
const EXCHANGE_EVERY_MS = 4000;
const NO_TWIN =
  'Its twin has been deleted from this workspace. Export the scenario from the list, and start a new one from that file on another twin.';

function OpenScenario({ id }: { id: string }): ReactNode {
  const scenarioDocument = useDocument();
  const twin = useDocumentState(({ content }) => content.twin);
  const { data: basis, error, refetch } = useQuery(basisQuery(useWorkspace().id, twin));
  useEffect(() => {
    const timer = setInterval(
      () => document.hidden || scenarioDocument.exchange(),
      EXCHANGE_EVERY_MS,
    );
    return () => clearInterval(timer);
  }, [scenarioDocument]);
  if (basis) return <Editor key={twin} id={id} basis={basis} />;
  if (!error) return <Loading />;
  return (
    <LoadFailure
      title="The scenario cannot be designed"
      error={hasStatus(error, 404) ? new Error(NO_TWIN) : error}
      onRetry={refetch}
    />
  );
}

export default function EditorPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const { id: workspace_id, abilities } = useWorkspace();
  const userId = useUser()?.id;
  const { data, error, refetch } = useQuery({
    queryKey: ['open scenario', workspace_id, id],
    queryFn: () =>
      openDocument(
        { workspace_id, scenario_id: id },
        abilities.runSimulations ? userId : undefined,
      ),
    staleTime: 'static',
    structuralSharing: false,
    gcTime: 0,
  });
  if (error)
    return <LoadFailure title="The scenario could not be opened" error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  return (
    <DocumentContext value={data}>
      <OpenScenario key={id} id={id} />
    </DocumentContext>
  );
}
