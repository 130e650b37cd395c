/** Lets the server watch the task that a reader thread is running, and stop it. */
let isUnwanted = (): boolean => false;
let progressListener = (): void => {};

/** Sets the test of whether nobody waits for the current task any longer. */
export function interruptWhen(condition: () => boolean): void {
  isUnwanted = condition;
}

/** Throws if nobody waits for the task. Call it only where the error is not recorded as damage. */
export function stopIfUnwanted(): void {
  if (isUnwanted()) throw new Error('The task was interrupted.');
}

/** Lets a watchdog tell slow work from a call that never returns. */
export function onProgress(listener: () => void): void {
  progressListener = listener;
}

export function reportProgress(): void {
  progressListener();
}
