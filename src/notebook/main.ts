/**
 * The editor's page, in an iframe of the app. It has no sign-in: the app gives it cells and a
 * token.
 */
import { expose } from 'comlink';
import type { EditorEvent } from '../model/notebook/editorProtocol.ts';
import { createEditor } from './editor/editor.ts';

// The app answers `ready` with the port that carries all later messages.
addEventListener('message', function connect({ source, ports: [port] }) {
  if (source !== parent || !port) return;
  removeEventListener('message', connect);
  expose(
    createEditor((event) => port.postMessage(event)),
    port,
  );
});
parent.postMessage({ event: 'ready' } satisfies EditorEvent, '*');
