import { wrap, type Remote } from 'comlink';
import type { PlotService } from '../../plot/service.ts';
import frameUrl from '../../../workers/plot.html?url';
import scriptUrl from '../../../workers/plot.ts?worker&url';

/** A browser may end a worker that nothing refers to. */
let worker: Worker;
let service: Remote<PlotService> | undefined;
let crash: Promise<never> | undefined;

/**
 * WebKitGTK has no WebGL in workers, so there the same script runs on the page's thread. It needs a
 * frame, because regl evaluates text and the page's own security policy forbids that.
 */
function serveInFrame(port: MessagePort, onError: () => void): void {
  const frame = Object.assign(document.createElement('iframe'), { src: frameUrl, hidden: true });
  frame.addEventListener('load', () => {
    if (!frame.contentDocument) return onError();
    const script = frame.contentDocument.createElement('script');
    Object.assign(script, { type: 'module', src: scriptUrl });
    script.addEventListener('load', () => frame.contentWindow!.postMessage(null, '/', [port]));
    script.addEventListener('error', onError);
    frame.contentDocument.head.append(script);
  });
  document.body.append(frame);
}

/** The page's one plot worker, started on first use. */
export function plotWorker(): Remote<PlotService> {
  if (!service) {
    worker = new Worker(scriptUrl, { type: 'module' });
    // Calls wait in the channel until the worker or the frame takes its other end.
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(null, [port2]);
    crash = new Promise((_, reject) => {
      const fail = (): void =>
        reject(new Error('The drawing code did not start. Reload the page.'));
      worker.addEventListener('error', fail, { once: true });
      worker.addEventListener('message', ({ ports: [returned] }) => serveInFrame(returned, fail));
    });
    service = wrap<PlotService>(port1);
  }
  return service;
}

/** A worker that failed to load never answers, so its failure needs a listener of its own. */
export function onWorkerFailure(listener: (error: Error) => void): void {
  crash?.catch(listener);
}
