/** A table is a dataset of records, a matrix with named columns, a pandas frame or a table of text. */
import { posix } from 'node:path';
import type { Container } from '../containers/container.ts';
import { unlessDamaged } from '../errors.ts';
import { memoised } from '../memo.ts';
import { fieldsOf } from './dataset.ts';
import { pandasColumns } from './pandas.ts';

/** Returns the columns that a path has apart from its stored members. */
export function columnsAt(container: Container, path: string): string[] {
  const isDataset = container.entry(path)?.kind === 'dataset';
  return unlessDamaged(() => (isDataset ? fieldsOf : pandasColumns)(container, path));
}

/** Replaces each table among some paths by its columns, and so too the datasets that store a frame. */
export function withColumns(container: Container, paths: string[]): string[] {
  const frameAbove = memoised((group: string): string | undefined => {
    const outer = group === '/' ? undefined : frameAbove(posix.dirname(group));
    // A frame may lie within another, but those under `meta` only list its categories.
    const isMeta = outer !== undefined && group.startsWith(`${outer}/meta/`);
    return !isMeta && columnsAt(container, group).length > 0 ? group : outer;
  });
  const owners = new Set(paths.map((path) => frameAbove(posix.dirname(path)) ?? path));
  return [...owners].flatMap((path) => {
    const columns = columnsAt(container, path);
    return columns.length > 0 ? columns.map((name) => posix.join(path, name)) : path;
  });
}

/** Returns the names of a table's columns, or else of a group's members. */
export function membersOf(container: Container, path: string): string[] {
  const columns = columnsAt(container, path);
  return columns.length > 0 ? columns : [...container.children(path)];
}

export const isTableOfText = (container: Container, path: string): boolean =>
  container.entry(path)?.kind === 'group' && container.attributes(path).text('CLASS') === 'TABLE';

/** Returns a table's columns from left to right, where its writer chose their order. */
export function columnsInOrder(container: Container, path: string): string[] {
  if (container.entry(path)?.kind === 'dataset') return columnsAt(container, path);
  return isTableOfText(container, path) ? [...container.children(path)] : [];
}
