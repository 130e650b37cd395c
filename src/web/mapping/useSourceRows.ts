import { useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import type { SourceEntry } from '../../model/graphs/editing.ts';
import type { FileAddress } from '../api/files.ts';
import { sourcePageQuery, SOURCES_PER_PAGE } from './api.ts';

/** A row without an entry stands for the rest of its group, which loads when it comes into view. */
export interface Row {
  key: string;
  level: number;
  group: string;
  entry?: SourceEntry;
  open?: boolean;
  error?: Error;
}

interface SourceRows {
  rows: Row[];
  /** The number of search results. */
  count?: number;
  toggle(group: string): void;
  loadMore(group: string): void;
}

/** The open part of a file's tree, or the results of a search, as flat rows. */
export function useSourceRows(file: FileAddress, search: string): SourceRows {
  const root = search ? `?${search}` : '/';
  const [opened, setOpened] = useState<ReadonlyMap<string, number>>(new Map());
  const pagesOf = (group: string): number => opened.get(group) ?? (group === root ? 1 : 0);
  const groups = search ? [] : [...opened.keys()].filter((group) => group.startsWith('/'));
  const wanted = [...new Set([root, ...groups])].flatMap((group) =>
    Array.from({ length: pagesOf(group) }, (_, page) => ({ group, page })),
  );
  const results = useQueries({
    queries: wanted.map(({ group, page }) =>
      sourcePageQuery(file, search ? { search } : { group }, page),
    ),
  });
  const loaded = (group: string) => results.filter((_, i) => wanted[i].group === group);

  function rowsOf(group: string, level: number): Row[] {
    const pages = loaded(group);
    const entries = pages.flatMap(({ data }) => data?.results ?? []);
    const rows = entries.flatMap((entry): Row[] => {
      const open = !search && entry.kind !== 'values' && opened.has(entry.path);
      const inside = open ? rowsOf(entry.path, level + 1) : [];
      return [{ key: entry.path, level, group, entry, open }, ...inside];
    });
    const error = pages.find((page) => page.error)?.error ?? undefined;
    const rest = { key: `${group} from ${entries.length}`, level, group, error };
    return entries.length < (pages[0]?.data?.count ?? 1) ? [...rows, rest] : rows;
  }

  return {
    rows: rowsOf(root, 1),
    count: search ? loaded(root)[0]?.data?.count : undefined,
    toggle(group) {
      const next = new Map(opened);
      if (!next.delete(group)) next.set(group, 1);
      setOpened(next);
    },
    loadMore(group) {
      const pages = loaded(group);
      const hasMore = (pages.at(-1)?.data?.count ?? 0) > pages.length * SOURCES_PER_PAGE;
      if (hasMore) setOpened(new Map(opened).set(group, pages.length + 1));
    },
  };
}
