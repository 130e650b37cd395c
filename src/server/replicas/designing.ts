import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { DrawnTwin } from '../../twins/drawn/drawnTwin.ts';
import { invalid, refusal } from '../http/errors.ts';
import type { Requester } from '../requester.ts';
import type { DesignOrder, DesignOutcome } from './outcome.ts';

const MOST_AT_ONCE = 4;
const TIME_LIMIT_SECONDS = 120;

const busyAccounts = new Set<string>();

/** Finds a preset for a drawing by running it, in a thread of its own. An account has one at a time. */
export async function designTwin(
  requester: Required<Requester>,
  order: DesignOrder,
): Promise<DrawnTwin> {
  if (busyAccounts.has(requester.id) || busyAccounts.size >= MOST_AT_ONCE) {
    throw refusal(429, 'throttled', 'Another twin is being made. Try again in a few seconds.', {
      'retry-after': '10',
    });
  }
  const thread = new Worker(createRequire(import.meta.url).resolve('#dist/node/drawn-twin.js'), {
    workerData: order,
  });
  const timeLimit = AbortSignal.timeout(1000 * TIME_LIMIT_SECONDS);
  const signal = AbortSignal.any([timeLimit, requester.signal]);
  busyAccounts.add(requester.id);
  try {
    const [outcome] = (await once(thread, 'message', { signal })) as [DesignOutcome];
    if ('refusal' in outcome) throw invalid('replica', outcome.refusal);
    return outcome;
  } catch (error) {
    requester.signal.throwIfAborted();
    if (!timeLimit.aborted) throw error;
    throw invalid(
      'replica',
      `No discharge was found within ${TIME_LIMIT_SECONDS} s. Draw fewer conductors, or a rounder plasma.`,
    );
  } finally {
    busyAccounts.delete(requester.id);
    void thread.terminate();
  }
}
