import { queryClient } from './queryClient.ts';
import { configQuery, reportBrowserError } from './site.ts';

/** Reports are limited, because a fault in an animation repeats on every repaint. */
const MAX_REPORTS = 5;
const reported = new Set<string>();

async function report(error: unknown): Promise<void> {
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  if (reported.has(message) || reported.size >= MAX_REPORTS) return;
  reported.add(message);
  if (!(await queryClient.ensureQueryData(configQuery)).error_reporting) return;
  // Only the path is sent, since the query string can hold an invite or reset token.
  const page = location.pathname.slice(0, 2000);
  const body = { message: message.slice(0, 2000), stack: stack?.slice(0, 8000), page };
  await reportBrowserError({ body });
}

/** Sends uncaught errors to the server's own log, unless the deployment is a local one. */
export function reportBrowserErrors(): void {
  const tryToReport = (error: unknown): void => void report(error).catch(() => undefined);
  addEventListener('error', ({ error }) => error && tryToReport(error));
  addEventListener('unhandledrejection', ({ reason }) => tryToReport(reason));
}
