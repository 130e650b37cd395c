import { wrap } from 'comlink';
import { useEffect, useState, type RefObject } from 'react';
import type { Editor } from '../../model/notebook/editorProtocol.ts';
import { NotebookSession } from './session.ts';

/** Starts a session with the editor in `iframe`, once the editor's page has loaded. */
export function useNotebookSession(
  iframe: RefObject<HTMLIFrameElement | null>,
  origin: string,
  workspaceId: string,
): NotebookSession | undefined {
  const [session, setSession] = useState<NotebookSession>();
  useEffect(() => {
    function connect({ source, origin: sender }: MessageEvent): void {
      const page = iframe.current?.contentWindow;
      if (!page || source !== page || sender !== origin) return;
      const { port1, port2 } = new MessageChannel();
      const connected = new NotebookSession(workspaceId, wrap<Editor>(port1));
      port1.addEventListener('message', ({ data }) => connected.handleEvent(data));
      page.postMessage('connect', origin, [port2]);
      setSession(connected);
    }
    addEventListener('message', connect);
    return () => removeEventListener('message', connect);
  }, [iframe, origin, workspaceId]);
  useEffect(() => () => session?.close(), [session]);
  return session;
}
