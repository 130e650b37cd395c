import { useCallback, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { keepSaving } from '../../drafts/keepSaving.ts';
import { originOf, type Setting } from './opening.ts';
import type { ChangeProgress, Progress } from './progress.ts';

const SAVE_INTERVAL_MS = 2000;

interface KeptProgress {
  progress: Progress;
  change: ChangeProgress;
  /** Writes the draft now, if it has changed. */
  save: () => Promise<void>;
  /** Deletes the draft, once it has been started or given up. */
  discard: () => Promise<void>;
}

/** The wizard's state, which is kept in the browser as a draft. */
export function useProgress({ drafts, suites }: Setting, start: Progress): KeptProgress {
  // A store, unlike React's state, also takes the entry that a field commits as it is unmounted.
  const [store] = useState(() => createStore<Progress>(() => start));
  const keeper = useMemo(() => {
    let saved = store.getState();
    return {
      async save(): Promise<void> {
        const progress = store.getState();
        if (progress === saved) return;
        saved = progress;
        const { selection, parentId, name, json } = progress;
        const twin = suites.find((suite) => suite.digital_twin.id === selection.digital_twin);
        const title =
          name ||
          `${parentId ? 'Re-run' : 'New simulation'} on ${twin?.digital_twin.name ?? 'no twin'}`;
        await drafts.save(
          { title, origin: originOf(progress) },
          { ...progress, json: json?.toString() },
        );
      },
      async discard(): Promise<void> {
        saved = store.getState();
        // A draft that cannot be deleted is only offered once more.
        await drafts.discard().catch(() => {});
      },
    };
  }, [store, drafts, suites]);
  useEffect(
    // The fields are unmounted after the wizard, so the last save waits for their entries.
    () => {
      const stop = keepSaving(
        keeper.save,
        SAVE_INTERVAL_MS,
        'Your draft cannot be kept in this browser',
      );
      return () => queueMicrotask(stop);
    },
    [keeper],
  );
  const change = useCallback<ChangeProgress>((changes) => store.setState(changes), [store]);
  return { progress: useStore(store), change, ...keeper };
}
