/** What code that runs inside a `Thread` uses to reach the main thread. */
import { parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/umd/node-adapter.js';
import { keepErrorClasses } from './portableErrors.ts';
import type { SharedFlags } from './sharedFlags.ts';

const flags: SharedFlags = workerData;

/** Lets the main thread call these functions. */
export function serve(functions: object): void {
  keepErrorClasses();
  expose(functions, nodeEndpoint(parentPort as unknown as NodeEndpoint));
}

/** Shows that a long call is making progress, so that it is not stopped as stalled. */
export function heartbeat(): void {
  Atomics.add(flags.heartbeats, 0, 1);
}

export const isInterrupted = (): boolean => Atomics.load(flags.isInterrupted, 0) === 1;

/** Asks for this thread to be replaced once the present call has been answered. */
export function retire(): void {
  Atomics.store(flags.isRetiring, 0, 1);
}
