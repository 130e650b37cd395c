const DEBOUNCE_MS = 1000;
const MAX_WAIT_MS = 15_000;

/**
 * Returns the function to call on each change. It saves the first change at once, later ones after
 * a second without changes, and at least every 15 seconds.
 */
export function createSaveSchedule(save: () => void): () => void {
  let quiet: ReturnType<typeof setTimeout> | undefined;
  let deadline: ReturnType<typeof setTimeout> | undefined;

  function flush(): void {
    if (deadline === undefined) return;
    clearTimeout(deadline);
    deadline = undefined;
    save();
  }

  return () => {
    if (quiet === undefined) save();
    else deadline ??= setTimeout(flush, MAX_WAIT_MS);
    clearTimeout(quiet);
    quiet = setTimeout(() => {
      quiet = undefined;
      flush();
    }, DEBOUNCE_MS);
  };
}
