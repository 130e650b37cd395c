import type { SavedView } from '../../../model/api/views.ts';

const LIST = new Intl.ListFormat('en-GB');

/** Names the files and the graphs of a view that no longer exist, if there are any. */
export function deletionNote({ files, custom_graphs }: SavedView): string | undefined {
  const named = (noun: string, sources: SavedView['files']): string[] =>
    sources.filter(({ deleted }) => deleted).map(({ name }) => `the ${noun} “${name}”`);
  const names = [...named('file', files), ...named('graph', custom_graphs)];
  if (names.length === 0) return undefined;
  return `T${LIST.format(names).slice(1)} ${names.length > 1 ? 'have' : 'has'} been deleted.`;
}
