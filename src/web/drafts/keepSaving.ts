import { notifyError } from '../api/notifications.ts';

/**
 * Calls `save` at intervals, when the page is hidden or left, and once more when it is stopped.
 * It returns the function that stops it.
 *
 * @param failureTitle Heads the one notification that a failing save gets.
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
  // A reloading page is hidden only once its successor may already be reading.
  addEventListener('beforeunload', attempt);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', attempt);
    removeEventListener('beforeunload', attempt);
    attempt();
  };
}
