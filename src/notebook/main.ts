/** The page inside the app's frame. It holds no sign-in: the app hands it cells and a token. */
import { expose } from 'comlink';
import type { FrameEvent } from '../model/notebook/frame.ts';
import { createEditor } from './editor/editor.ts';

// The app answers with the one port that all later messages take.
addEventListener('message', function connect({ source, ports: [port] }) {
  if (source !== parent || !port) return;
  removeEventListener('message', connect);
  expose(
    createEditor((event) => port.postMessage(event)),
    port,
  );
});
parent.postMessage({ event: 'ready' } satisfies FrameEvent, '*');
