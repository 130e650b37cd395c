import { useComputedColorScheme } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useStore } from 'zustand';
import type { SiteConfig } from '../../model/api/site.ts';
import type { NotebookToken } from '../../model/api/notebooks.ts';
import { createNotebookToken, notebooksQuery } from '../api/notebooks.ts';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import classes from './notebook.module.css';
import { LoadingNotebook, Overlay } from './Overlay.tsx';
import type { NotebookSession } from './session.ts';
import { SessionNotices } from './SessionNotices.tsx';
import { Toolbar } from './Toolbar.tsx';
import { useNotebookSession } from './useNotebookSession.ts';
import { NOTEBOOK_PATH, useNotebookAddress } from './useNotebookAddress.ts';

/** The token is renewed long before it expires, because a background tab's timers run late. */
const TOKEN_RENEWAL_MS = 4 * 60_000;
/** The open notebook looks this often for what others have saved. */
const POLL_MS = 5000;

interface Connection {
  session: NotebookSession;
  token: string | null;
  mirrorUrl?: string;
}

/** Gives the editor its token and colour scheme, and covers it until a notebook is open. */
function Connected({ session, token, mirrorUrl }: Connection): ReactNode {
  const { id: workspaceId, abilities } = useWorkspace();
  const scheme = useComputedColorScheme();
  useEffect(() => void session.editor.setColourScheme(scheme), [session, scheme]);
  useEffect(
    () => void session.editor.setAccess({ workspaceId, token, mirrorUrl }),
    [session, workspaceId, token, mirrorUrl],
  );
  useEffect(() => session.allowSaving(abilities.saveNotebooks), [session, abilities]);
  const { data: listed, dataUpdatedAt } = useQuery({
    ...notebooksQuery(workspaceId),
    enabled: useLocation()[0].startsWith(NOTEBOOK_PATH),
    refetchInterval: POLL_MS,
    refetchOnWindowFocus: true,
  });
  useEffect(() => void (listed && session.catchUp(listed)), [session, listed, dataUpdatedAt]);
  useWindowEvent('beforeunload', (event) => {
    const { isUnsaved, canSave, hasDraft } = session.store.getState();
    if (isUnsaved && (canSave || !hasDraft)) event.preventDefault();
  });

  const { error, retry } = useNotebookAddress(workspaceId, session);
  if (useStore(session.store, ({ open }) => Boolean(open))) return null;
  return (
    <Overlay>
      {error ? (
        <LoadFailure title="The notebook could not be opened" error={error} onRetry={retry} />
      ) : (
        <LoadingNotebook />
      )}
    </Overlay>
  );
}

export function BuiltInNotebook({ url, port, mirror_url }: SiteConfig['notebook']): ReactNode {
  const workspace_id = useWorkspace().id;
  const origin = new URL(url ?? `${location.protocol}//${location.hostname}:${port}`).origin;
  const iframe = useRef<HTMLIFrameElement>(null);
  const session = useNotebookSession(iframe, origin, workspace_id);
  const access = useQuery({
    queryKey: ['notebookToken', workspace_id],
    queryFn: ({ client, queryKey }) =>
      createNotebookToken({
        workspace_id,
        body: client.getQueryData<NotebookToken>(queryKey) ?? { token: null },
      }),
    refetchInterval: TOKEN_RENEWAL_MS,
    refetchIntervalInBackground: true,
    refetchOnWindowFocus: true,
    gcTime: 0,
  });

  function overlay(): ReactNode {
    if (session && access.data)
      return <Connected session={session} token={access.data.token} mirrorUrl={mirror_url} />;
    return (
      <Overlay>
        {access.error ? (
          <LoadFailure
            title="The notebook could not start"
            error={access.error}
            onRetry={access.refetch}
          />
        ) : (
          <LoadingNotebook>
            It comes from {origin}. If this browser cannot reach that address, the server's
            administrator can open its port, or set SEPARATRIX_NOTEBOOK_PUBLIC_URL.
          </LoadingNotebook>
        )}
      </Overlay>
    );
  }

  return (
    <>
      <div className={classes.toolbar}>{session && <Toolbar session={session} />}</div>
      {session && <SessionNotices session={session} />}
      <div className={classes.stage}>
        <iframe
          ref={iframe}
          title="Notebook"
          src={origin}
          className={classes.iframe}
          sandbox="allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox"
        />
        {overlay()}
      </div>
    </>
  );
}
