/** Edits the query of a saved view as text, so that every parameter is kept, known here or not. */
import type { SavedView } from '../../../model/api/views.ts';

const fileIdsIn = (query: URLSearchParams): string[] =>
  query.get('files')?.split(',').filter(Boolean) ?? [];

const textOf = (query: URLSearchParams): string => query.toString().replaceAll('%2C', ',');

/** A shift or a flip corrects one shot, and would be wrong for another. */
function withoutAdjustments(search: string, fileId: string): URLSearchParams {
  const query = new URLSearchParams(search);
  query.delete(`shift.${fileId}`);
  query.delete(`flip.${fileId}`);
  return query;
}

function withoutFile(search: string, fileId: string): string {
  const query = withoutAdjustments(search, fileId);
  const others = fileIdsIn(query).filter((id) => id !== fileId);
  query.set('files', others.join());
  if (query.get('reference') === fileId) query.delete('reference');
  return textOf(query);
}

/** The file that another shot replaces: the first that is not the reference, or the only one. */
export function steppedFile(fileIds: string[], referenceId?: string | null): string | undefined {
  return fileIds.find((id) => id !== referenceId) ?? fileIds.at(0);
}

/** Puts a shot in the place of the stepped file, wherever the query names that. */
export function onShot(search: string, shotId: string): string {
  const query = new URLSearchParams(search);
  const fileIds = fileIdsIn(query);
  const stepped = steppedFile(fileIds, query.get('reference'));
  if (fileIds.includes(shotId)) return search;
  if (stepped) return textOf(withoutAdjustments(search, stepped)).replaceAll(stepped, shotId);
  query.set('files', shotId);
  return textOf(query);
}

/** The query with which a view opens, on its own shot or on another. Deleted files are left out. */
export function openingQuery({ id, query, files }: SavedView, shotId?: string): string {
  const whole = shotId ? onShot(query, shotId) : query;
  const deleted = files.filter((file) => file.deleted).map((file) => file.id);
  const opening = new URLSearchParams(deleted.reduce(withoutFile, whole));
  opening.set('view', id);
  return textOf(opening);
}

/** Without a shot, the address names the view alone, and so follows its updates. */
export const viewPath = (view: SavedView, shotId?: string): string =>
  `/research/graphs?${shotId ? openingQuery(view, shotId) : `view=${view.id}`}`;
