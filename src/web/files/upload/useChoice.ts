import { useEffect, useState } from 'react';
import { separated, sizeOfEntry, type Entry, type Plan } from '../../../data/shots/entries.ts';
import { notifyError } from '../../api/notifications.ts';
import { planUpload } from './packingWorker.ts';
import type { Picked } from './pickedFiles.ts';
import type { Failure } from './send.ts';

export interface Chosen {
  /** Choosing the same thing again gives the same key. */
  key: string;
  entry: Entry<File>;
  /** Whether each file of the group is to be an entry of its own. */
  isSeparate: boolean;
  /** Why the server refused it. The next files that are chosen take its place. */
  failure?: Failure;
}

export interface Choice {
  chosen: Chosen[];
  leftOut: string[];
  isReading: boolean;
  add(files: Promise<Picked[]>): void;
  change(key: string, change: Partial<Chosen>): void;
  remove(key: string): void;
}

const keyOf = (entry: Entry<File>): string =>
  [entry.name, entry.files[0].path, sizeOfEntry(entry), entry.files[0].content.lastModified].join();

export const entriesOf = (chosen: Chosen[]): Entry<File>[] =>
  chosen.flatMap(({ entry, isSeparate }) => (isSeparate ? separated(entry) : entry));

/** Holds what the upload dialog will send. It starts with what was dropped on the page. */
export function useChoice(dropped?: Promise<Plan<File>>): Choice {
  const [chosen, setChosen] = useState<Chosen[]>([]);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [readingCount, setReadingCount] = useState(0);
  const [includedDrop, setIncludedDrop] = useState<typeof dropped>();

  function include(plan: Plan<File>): void {
    const added = plan.entries.map((entry) => ({ key: keyOf(entry), entry, isSeparate: false }));
    setChosen((before) => {
      const all = [...before.filter(({ failure }) => !failure), ...added];
      return [...new Map(all.map((one) => [one.key, one])).values()];
    });
    setLeftOut((before) => [...new Set([...before, ...plan.leftOut])]);
  }

  async function add(files: Promise<Picked[]>): Promise<void> {
    setReadingCount((count) => count + 1);
    await planUpload(files).then(include, notifyError);
    setReadingCount((count) => count - 1);
  }

  useEffect(() => {
    void dropped?.then(include, notifyError).then(() => setIncludedDrop(dropped));
  }, [dropped]);

  return {
    chosen,
    leftOut,
    isReading: readingCount > 0 || includedDrop !== dropped,
    add: (files) => void add(files),
    change: (key, change) =>
      setChosen((before) => before.map((one) => (one.key === key ? { ...one, ...change } : one))),
    remove: (key) => setChosen((before) => before.filter((one) => one.key !== key)),
  };
}
