import { randomUUID } from 'node:crypto';
import type { NewView, SavedView, ViewChanges, ViewLayout } from '../../model/api/views.ts';
import { MAX_VIEW_LAYOUT_LENGTH, MAX_VIEWS } from '../../model/viewRules.ts';
import type { Caller } from '../accounts/caller.ts';
import { now, type Database } from '../db/database.ts';
import type { WorkspaceRow } from '../db/tables.ts';
import { invalid, notFound } from '../http/errors.ts';
import { requiredText } from '../http/textFields.ts';
import type { CallServices } from '../services.ts';
import { assertQuota, SAVING_ALLOWANCE_BYTES } from '../storage/quota.ts';
import { findView, type ViewRow } from './reading.ts';
import { filesOf, graphsOf, type Sources } from './sources.ts';

/** Who calls, and which views the route acts on: those of `userId`, or the shared ones if it is null. */
export interface ViewScope {
  caller: Caller;
  workspace: WorkspaceRow;
  userId: string | null;
}

/** Every JPEG begins with the bytes FF D8 FF. */
const JPEG_AS_BASE64 = /^\/9j\/[A-Za-z0-9+/]*={0,2}$/;

const inScope = (db: Database, { workspace, userId }: ViewScope) =>
  db
    .selectFrom('saved_views')
    .where('workspace_id', '=', workspace.id)
    .where('user_id', userId === null ? 'is' : '=', userId);

const rowOf = (db: Database, scope: ViewScope, viewId: string): Promise<ViewRow> =>
  inScope(db, scope)
    .selectAll()
    .where('id', '=', viewId)
    .executeTakeFirstOrThrow(() => notFound('View'));

async function assertRoom(db: Database, scope: ViewScope): Promise<void> {
  const { userId } = scope;
  const counted = userId
    ? db.selectFrom('saved_views').where('user_id', '=', userId)
    : inScope(db, scope);
  if ((await counted.select('id').execute()).length < MAX_VIEWS) return;
  const limit = userId
    ? `An account can have at most ${MAX_VIEWS} personal views.`
    : `A workspace can have at most ${MAX_VIEWS} shared views.`;
  throw invalid(null, `${limit} Delete one to make room.`);
}

async function freeName(db: Database, scope: ViewScope, id: string, text: string): Promise<string> {
  const name = requiredText(text, 'name', 'Name');
  const namesake = inScope(db, scope).select('id').where('name', '=', name).where('id', '!=', id);
  if (await namesake.executeTakeFirst())
    throw invalid('name', 'There is already a view of this name', 'unique');
  return name;
}

function layoutText({ cards, tall_cards, columns, aspect_ratio }: ViewLayout): string {
  const text = JSON.stringify({ cards: [...new Set(cards)], tall_cards, columns, aspect_ratio });
  if (text.length <= MAX_VIEW_LAYOUT_LENGTH) return text;
  const limit = MAX_VIEW_LAYOUT_LENGTH.toLocaleString('en');
  throw invalid('layout', `A layout can hold at most ${limit} characters.`);
}

function checkedThumbnail(thumbnail: string | null = null): string | null {
  if (thumbnail === null || JPEG_AS_BASE64.test(thumbnail)) return thumbnail;
  throw invalid('thumbnail', 'Thumbnail must be a JPEG, as base64');
}

const sizeOf = ({ query, layout, thumbnail }: ViewRow): number =>
  Buffer.byteLength(query + layout) + (thumbnail?.length ?? 0);

export function addView(
  services: CallServices,
  scope: ViewScope,
  view: NewView,
): Promise<SavedView> {
  const { caller, workspace, userId } = scope;
  return services.db.transaction().execute(async (db) => {
    await assertRoom(db, scope);
    const id = randomUUID();
    const sources: Sources = {
      files: await filesOf(db, workspace.id, view.query),
      graphs: await graphsOf(db, workspace.id, view),
    };
    const row: ViewRow = {
      id,
      workspace_id: workspace.id,
      user_id: userId,
      name: await freeName(db, scope, id, view.name),
      updated_at: now(),
      query: view.query,
      layout: layoutText(view.layout),
      sources: JSON.stringify(sources),
      thumbnail: checkedThumbnail(view.thumbnail),
    };
    if (!userId) await assertQuota({ ...services, db }, workspace, sizeOf(row));
    await db.insertInto('saved_views').values(row).execute();
    return findView(db, caller, { workspace_id: workspace.id, view_id: id });
  });
}

export function applyChanges(
  services: CallServices,
  scope: ViewScope,
  id: string,
  { name, query, layout, thumbnail }: ViewChanges,
): Promise<SavedView> {
  const { caller, workspace, userId } = scope;
  return services.db.transaction().execute(async (db) => {
    const row = await rowOf(db, scope, id);
    if (name !== undefined) row.name = await freeName(db, scope, id, name);
    if (query !== undefined || layout) {
      const earlier: Sources = JSON.parse(row.sources);
      row.query = query ?? row.query;
      row.layout = layout ? layoutText(layout) : row.layout;
      const content = { query: row.query, layout: JSON.parse(row.layout) };
      row.sources = JSON.stringify({
        files: query === undefined ? earlier.files : await filesOf(db, workspace.id, query),
        graphs: await graphsOf(db, workspace.id, content, earlier.graphs),
      });
      // The old picture would show something else than the view.
      row.thumbnail = null;
    }
    if (thumbnail !== undefined) row.thumbnail = checkedThumbnail(thumbnail);
    if (!userId)
      await assertQuota({ ...services, db }, workspace, sizeOf(row) - SAVING_ALLOWANCE_BYTES);
    await db
      .updateTable('saved_views')
      .set({ ...row, updated_at: now() })
      .where('id', '=', id)
      .execute();
    return findView(db, caller, { workspace_id: workspace.id, view_id: id });
  });
}

export async function removeView(db: Database, scope: ViewScope, id: string): Promise<void> {
  await rowOf(db, scope, id);
  await db.deleteFrom('saved_views').where('id', '=', id).execute();
}
