import { proxy, wrap, type Remote } from 'comlink';
import type { Entry, Plan } from '../../../data/shots/entries.ts';
import type { packing } from './packing.ts';
import type { Picked } from './pickedFiles.ts';

/** Lends a new worker to `work`. An abort of `signal` ends it at once. */
function withWorker<T>(
  work: (worker: Remote<typeof packing>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = new Worker(new URL('../../../../workers/packing.ts', import.meta.url), {
    type: 'module',
  });
  return new Promise<T>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () => reject(new Error('The files could not be read. Reload the page.'));
    work(wrap(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}

/** Decides which entries these files make. */
export async function planUpload(listing: Promise<Picked[]>): Promise<Plan<File>> {
  const dropped = await listing;
  const plan = await withWorker((worker) => worker.plan(dropped));
  if (plan.entries.length === 0) throw new Error('There are no files in what you chose.');
  return plan;
}

/** Returns the one file that is sent for an entry. */
export async function contentOf(
  entry: Entry<File>,
  { signal, onProgress }: { signal: AbortSignal; onProgress: (fraction: number) => void },
): Promise<File> {
  const [first] = entry.files;
  const asDropped = entry.zip ?? (entry.kind === 'file' && !first.member ? first : undefined);
  const content =
    asDropped?.content ??
    (await withWorker((worker) => worker.pack(entry, proxy(onProgress)), signal));
  return new File([content], entry.name);
}
