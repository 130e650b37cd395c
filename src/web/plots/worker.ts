import { wrap, type Remote } from 'comlink';
import type { PlotService } from '../../plot/service.ts';

let service: Remote<PlotService> | undefined;
let crash: Promise<never> | undefined;

/** The page's one plot worker, started on first use. */
export function plotWorker(): Remote<PlotService> {
  if (!service) {
    const worker = new Worker(new URL('../../../workers/plot.ts', import.meta.url), {
      type: 'module',
    });
    crash = new Promise((_, reject) =>
      worker.addEventListener(
        'error',
        () => reject(new Error('The drawing code did not start. Reload the page.')),
        { once: true },
      ),
    );
    service = wrap<PlotService>(worker);
  }
  return service;
}

/** A worker that failed to load never answers, so its failure needs a listener of its own. */
export function onWorkerFailure(listener: (error: Error) => void): void {
  crash?.catch(listener);
}
