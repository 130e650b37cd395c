import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Outage } from '../outage.ts';
import type { CallServices } from '../services.ts';
import { fromPortable } from '../threads/portableErrors.ts';
import type { JobKind } from './jobKind.ts';

/** Any process of a cluster may take the job, so its end is learned from the queue. */
const POLL_MS = 100;

const runnerLost = (): Outage =>
  new Outage('runner_unavailable', 'The server that was doing this work stopped. Try again.');

/** Queues a job, and resolves to its result or throws its error. Closing the request cancels the job. */
export async function awaitJob<Payload, Result>(
  { db, jobs, scheduler, requester }: CallServices,
  kind: JobKind<Payload, Result>,
  payload: Payload,
): Promise<Result> {
  const id = randomUUID();
  const newJob = { id, accountId: requester.id, lane: 'awaited', payload } as const;
  await db.transaction().execute((trx) => jobs.add(trx, kind, newJob));
  scheduler.wake();
  try {
    for (;;) {
      await setTimeout(POLL_MS);
      requester.signal.throwIfAborted();
      const job = await jobs.find(id);
      if (job?.state === 'completed') return JSON.parse(job.output!);
      if (job && job.state !== 'failed') continue;
      throw job?.output ? fromPortable(JSON.parse(job.output)) : runnerLost();
    }
  } finally {
    // If the database is away, the job runs to its end and is cleared away later.
    await jobs.discard(id).catch(() => {});
    scheduler.abort(id);
  }
}
