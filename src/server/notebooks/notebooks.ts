import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { NewNotebook, NotebookRevision, NotebookSummary } from '../../model/api/notebooks.ts';
import { notebookName, notebookStem } from '../../model/names.ts';
import { isUniqueViolation, now, type Database } from '../db/database.ts';
import { notFound, refusal } from '../http/errors.ts';
import type { WithText } from '../http/route.ts';
import { requiredText } from '../http/textFields.ts';

declare module '../db/tables.ts' {
  interface Tables {
    notebooks: NotebookSummary & {
      workspace_id: string;
      content: string;
      /** The ids of the recent saves, newest first, each followed by a space. */
      save_ids: string;
    };
  }
}

/** `save_ids` is cut to this many characters, which hold about a thousand of the app's saves. */
const MAX_SAVE_IDS_LENGTH = 13_000;

const saveIdEntry = (saveId?: string): string => (saveId ? `${saveId} ` : '');

export const readSaveIds = (column: string): string[] => column.split(' ').slice(0, -1);

export const SUMMARY_COLUMNS = ['id', 'name', 'version', 'updated_at'] as const;

/**
 * Every look-up of a notebook goes through here, so that no id works under another workspace's
 * path.
 */
export function findNotebook(
  db: Database,
  params: { workspace_id: string; notebook_id: string },
): Promise<NotebookSummary> {
  return db
    .selectFrom('notebooks')
    .select(SUMMARY_COLUMNS)
    .where('workspace_id', '=', params.workspace_id)
    .where('id', '=', params.notebook_id)
    .executeTakeFirstOrThrow(() => notFound('Notebook'));
}

/** Tries `name.ipynb`, `name (2).ipynb` and so on, so that no notebook ever replaces another. */
async function underFreeName<T>(wanted: string, store: (name: string) => Promise<T>): Promise<T> {
  const plain = notebookStem(wanted.replaceAll(/[\p{Cc}/\\]/gu, ' '));
  const stem = requiredText(plain, 'name', 'Name');
  for (let number = 1; ; number++) {
    try {
      return await store(notebookName(stem, number));
    } catch (error) {
      if (!isUniqueViolation(error)) throw error;
    }
  }
}

export function addNotebook(
  db: Database,
  workspace_id: string,
  notebook: WithText<NewNotebook, 'content'>,
): Promise<NotebookSummary> {
  const row = {
    id: notebook.id ?? randomUUID(),
    workspace_id,
    version: 1,
    updated_at: now(),
    content: notebook.content,
    save_ids: saveIdEntry(notebook.save_id),
  };
  return underFreeName(notebook.name, (name) =>
    db
      .insertInto('notebooks')
      .values({ ...row, name })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .returning(SUMMARY_COLUMNS)
      .executeTakeFirstOrThrow(() => refusal(409, 'id_taken', 'A notebook with this id exists.')),
  );
}

export function changeName(db: Database, id: string, wanted: string): Promise<NotebookSummary> {
  return underFreeName(wanted, (name) =>
    db
      .updateTable('notebooks')
      .set({ name })
      .where('id', '=', id)
      .returning(SUMMARY_COLUMNS)
      .executeTakeFirstOrThrow(() => notFound('Notebook')),
  );
}

/** If two saves start from the same version, only the first finds the row still at that version. */
export function changeContent(
  db: Database,
  id: string,
  { version, content, save_id }: WithText<NotebookRevision, 'content'>,
): Promise<NotebookSummary> {
  return db
    .updateTable('notebooks')
    .set({
      content,
      version: version + 1,
      updated_at: now(),
      save_ids: sql`substr(${saveIdEntry(save_id)} || save_ids, 1, ${sql.lit(MAX_SAVE_IDS_LENGTH)})`,
    })
    .where('id', '=', id)
    .where('version', '=', version)
    .returning(SUMMARY_COLUMNS)
    .executeTakeFirstOrThrow(() =>
      refusal(409, 'stale_version', 'Someone else has saved this notebook meanwhile.'),
    );
}
