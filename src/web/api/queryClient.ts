import { MutationCache, notifyManager, QueryCache, QueryClient } from '@tanstack/react-query';
import { ApiError, hasStatus } from './client.ts';
import { notifyError } from './notifications.ts';

declare module '@tanstack/react-query' {
  interface Register {
    mutationMeta: {
      /** The title of the notification of a failure, in place of "Error". */
      errorTitle?: string;
      /** Whether the screen shows this failure itself, with no notification. */
      showsError?: (error: Error) => boolean;
    };
  }
}

// By default React is notified only after a timer. In between, a control that shows a pending
// mutation's value would jump back to its old value.
notifyManager.setScheduler(queueMicrotask);

export const USER_KEY = ['user'];
export const WORKSPACES_KEY = ['workspaces'];

const MAX_RETRIES = 4;

export function isFinalRefusal(error: unknown): boolean {
  return hasStatus(error, 400, 401, 403, 404);
}

/** A refusal may mean that the user's role changed, or that they lost the workspace or the session. */
export function recheckAccess(error: unknown): void {
  if (!(error instanceof ApiError) || !hasStatus(error, 403, 404)) return;
  const signedOut = error.errors[0]?.code === 'not_authenticated';
  if (signedOut) void queryClient.invalidateQueries({ queryKey: USER_KEY });
  void queryClient.invalidateQueries({ queryKey: WORKSPACES_KEY }, { cancelRefetch: false });
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey }) {
      if (queryKey[0] !== WORKSPACES_KEY[0]) recheckAccess(error);
      else if (hasStatus(error, 403) && queryKey.length === 1) {
        void queryClient.invalidateQueries({ queryKey: USER_KEY });
      }
    },
  }),
  mutationCache: new MutationCache({
    onError(error, _variables, _result, { meta }) {
      recheckAccess(error);
      if (!meta?.showsError?.(error)) notifyError(error, meta?.errorTitle);
    },
  }),
  defaultOptions: {
    queries: {
      gcTime: 5 * 60_000,
      retry: (failures, error) => failures < MAX_RETRIES && !isFinalRefusal(error),
      retryDelay: (failures) => Math.min(1000 * 2 ** failures, 30_000),
      refetchOnWindowFocus: false,
      refetchOnMount: true,
      refetchOnReconnect: true,
      // The server is often this very machine, which needs no network.
      networkMode: 'always',
    },
    mutations: { retry: false, networkMode: 'always' },
  },
});

const otherTabs = new BroadcastChannel('access');

/** Makes the browser's other tabs ask again who is signed in, and what their workspaces are. */
export function tellOtherTabs(): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target origin.
  otherTabs.postMessage('changed');
}

export function listenToOtherTabs(): void {
  otherTabs.addEventListener('message', () => {
    void queryClient
      .invalidateQueries({ queryKey: USER_KEY })
      .then(() => queryClient.invalidateQueries({ queryKey: WORKSPACES_KEY }));
  });
}
