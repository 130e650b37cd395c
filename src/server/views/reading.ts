import type { SavedView } from '../../model/api/views.ts';
import type { Caller } from '../accounts/caller.ts';
import type { Database } from '../db/database.ts';
import { notFound } from '../http/errors.ts';
import { existingIds, type Sources } from './sources.ts';

export interface ViewRow {
  id: string;
  workspace_id: string;
  /** The user whose personal view this is. A shared view has none. */
  user_id: string | null;
  name: string;
  updated_at: string;
  query: string;
  /** The layout and the sources are JSON. */
  layout: string;
  sources: string;
  /** A JPEG, as base64. */
  thumbnail: string | null;
}

declare module '../db/tables.ts' {
  interface Tables {
    saved_views: ViewRow;
  }
}

/** Colleagues pass API keys around, and notebooks run others' code, so only a sign-in sees personal views. */
function visibleTo(db: Database, caller: Caller, workspaceId: string) {
  return db
    .selectFrom('saved_views')
    .where('workspace_id', '=', workspaceId)
    .where((eb) => {
      const isShared = eb('user_id', 'is', null);
      return caller.kind === 'session' ? isShared.or('user_id', '=', caller.user.id) : isShared;
    });
}

/** Lists the views that the caller can see, last changed first, or only the one with `viewId`. */
export async function visibleViews(
  db: Database,
  caller: Caller,
  workspaceId: string,
  viewId?: string,
): Promise<SavedView[]> {
  const rows = await visibleTo(db, caller, workspaceId)
    .select(['id', 'user_id', 'name', 'updated_at', 'query', 'layout', 'sources'])
    .select((eb) => eb('thumbnail', 'is not', null).as('has_thumbnail'))
    .$if(viewId !== undefined, (all) => all.where('id', '=', viewId!))
    .orderBy('updated_at', 'desc')
    .orderBy('id')
    .execute();
  const allSources = rows.map((row): Sources => JSON.parse(row.sources));
  const existing = await existingIds(db, workspaceId, allSources);
  return rows.map(({ id, user_id, name, updated_at, query, layout, has_thumbnail }, index) => {
    const [files, custom_graphs] = [allSources[index].files, allSources[index].graphs].map((all) =>
      all.map((source) => ({ ...source, deleted: !existing.has(source.id) })),
    );
    return {
      id,
      name,
      shared: user_id === null,
      updated_at,
      query,
      layout: JSON.parse(layout),
      files,
      custom_graphs,
      // The data of a deleted file is not shown any more, even as a picture.
      has_thumbnail: Boolean(has_thumbnail) && !files.some(({ deleted }) => deleted),
    };
  });
}

export async function findView(
  db: Database,
  caller: Caller,
  params: { workspace_id: string; view_id: string },
): Promise<SavedView> {
  const [view] = await visibleViews(db, caller, params.workspace_id, params.view_id);
  if (!view) throw notFound('View');
  return view;
}

export async function thumbnailOf(db: Database, view: SavedView): Promise<Uint8Array> {
  const row = await db
    .selectFrom('saved_views')
    .select('thumbnail')
    .where('id', '=', view.id)
    .executeTakeFirst();
  if (!view.has_thumbnail || !row?.thumbnail) throw notFound('Thumbnail');
  return Buffer.from(row.thumbnail, 'base64');
}
