/** Making a twin of a drawing, as a job that a request waits for. */
import { randomUUID } from 'node:crypto';
import type { DrawnTwin } from '../../twins/drawn/drawnTwin.ts';
import { invalid, refusal } from '../http/errors.ts';
import { awaitJob } from '../jobs/awaitJob.ts';
import type { JobKind } from '../jobs/jobKind.ts';
import { MAX_AWAITED_JOBS } from '../jobs/scheduler.ts';
import type { CallServices } from '../services.ts';
import { withTemporaryObject } from '../storage/looseObjects.ts';
import { Thread, ThreadTimedOut } from '../threads/thread.ts';
import type { makeTwin } from './twinThread.ts';

const TIME_LIMIT_SECONDS = 120;

interface TwinPayload {
  name: string;
  /** The drawing waits in the store, because it can be too large to carry in the queue. */
  replicaKey: string;
}

export const twinJob: JobKind<TwinPayload, DrawnTwin> = {
  name: 'twin',
  // The user is waiting, and can send the request again.
  maxAttempts: 1,
  expirySeconds: 2 * TIME_LIMIT_SECONDS,

  async run({ payload: { name, replicaKey } }, { storage }, signal) {
    try {
      return await storage.withLocalFile(replicaKey, (path) =>
        new Thread<{ makeTwin: typeof makeTwin }>('drawnTwin', {
          maxCallMs: 1000 * TIME_LIMIT_SECONDS,
        }).useOnce(signal, (thread) => thread.call('makeTwin', path, name)),
      );
    } catch (error) {
      if (!(error instanceof ThreadTimedOut)) throw error;
      throw invalid(
        'replica',
        `No discharge was found within ${TIME_LIMIT_SECONDS} s. Draw fewer conductors, or a rounder plasma.`,
      );
    }
  },
};

/** The accounts that are waiting for a twin on this server. */
const busyAccounts = new Set<string>();

/** Finds a preset for a drawing by running it. An account can make one twin at a time. */
export async function designTwin(
  services: CallServices,
  workspaceId: string,
  { name, replicaText }: { name: string; replicaText: string },
): Promise<DrawnTwin> {
  const accountId = services.requester.id;
  if (busyAccounts.has(accountId) || busyAccounts.size >= MAX_AWAITED_JOBS) {
    throw refusal(429, 'throttled', 'Another twin is being made. Try again in a few seconds.', {
      'retry-after': '10',
    });
  }
  busyAccounts.add(accountId);
  // The account may ask again as soon as it has cancelled, while the cancelled job is being cleared.
  const cancelled = services.requester.signal;
  let isCounted = true;
  function release(): void {
    if (isCounted) busyAccounts.delete(accountId);
    isCounted = false;
  }
  cancelled.addEventListener('abort', release);
  try {
    const replicaKey = `${workspaceId}/${randomUUID()}`;
    return await withTemporaryObject(services, replicaKey, replicaText, () =>
      awaitJob(services, twinJob, { name, replicaKey }),
    );
  } finally {
    release();
  }
}
