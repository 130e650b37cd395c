import { notifyError } from '../api/notifications.ts';

/**
 * Calls `save` at intervals, when the page is hidden or left, and once more when it is stopped. It
 * returns the function that stops it.
 *
 * @param failureTitle The title of the notification that is shown, once, if saving fails.
 */
export function keepSaving(
  save: () => Promise<unknown>,
  intervalMs: number,
  failureTitle: string,
): () => void {
  let hasWarned = false;

  function attempt(): void {
    save().catch((error: unknown) => {
      if (!hasWarned) notifyError(error, failureTitle);
      hasWarned = true;
    });
  }

  const timer = setInterval(attempt, intervalMs);
  document.addEventListener('visibilitychange', attempt);
  // On a reload, `visibilitychange` comes too late: the new page may be reading the draft by then.
  addEventListener('beforeunload', attempt);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', attempt);
    removeEventListener('beforeunload', attempt);
    attempt();
  };
}
