import { wrap } from 'comlink';
import { useEffect, useState, type RefObject } from 'react';
import type { Editor } from '../../model/notebook/frame.ts';
import { NotebookSession } from './session.ts';

/** A session with the page in `frame`, once that has loaded. */
export function useFrameSession(
  frame: RefObject<HTMLIFrameElement | null>,
  origin: string,
  workspaceId: string,
): NotebookSession | undefined {
  const [session, setSession] = useState<NotebookSession>();
  useEffect(() => {
    function connect({ source, origin: sender }: MessageEvent): void {
      const page = frame.current?.contentWindow;
      if (!page || source !== page || sender !== origin) return;
      const { port1, port2 } = new MessageChannel();
      const connected = new NotebookSession(workspaceId, wrap<Editor>(port1));
      port1.addEventListener('message', ({ data }) => connected.hear(data));
      page.postMessage('connect', origin, [port2]);
      setSession(connected);
    }
    addEventListener('message', connect);
    return () => removeEventListener('message', connect);
  }, [frame, origin, workspaceId]);
  useEffect(() => () => session?.close(), [session]);
  return session;
}
