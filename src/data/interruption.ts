/** Lets a reader thread give up a task whose result nobody waits for. */
let isUnwanted = (): boolean => false;

export function interruptWhen(condition: () => boolean): void {
  isUnwanted = condition;
}

/** It is called only where an error passes up to the task without being remembered as damage. */
export function stopIfUnwanted(): void {
  if (isUnwanted()) throw new Error('The task was interrupted.');
}
