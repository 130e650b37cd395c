import { randomUUID } from 'node:crypto';
import type { NewNotebook, NotebookRevision, NotebookSummary } from '../../model/api/notebooks.ts';
import { isUniqueViolation, now, type Database } from '../db/database.ts';
import { notFound, refusal } from '../http/errors.ts';
import type { WithText } from '../http/route.ts';
import { requiredText } from '../http/textFields.ts';

declare module '../db/tables.ts' {
  interface Tables {
    notebooks: NotebookSummary & { workspace_id: string; content: string };
  }
}

export const SUMMARY = ['id', 'name', 'version', 'updated_at'] as const;

/** The only way to a notebook by its id, so that no id works under another workspace's path. */
export function findNotebook(
  db: Database,
  params: { workspace_id: string; notebook_id: string },
): Promise<NotebookSummary> {
  return db
    .selectFrom('notebooks')
    .select(SUMMARY)
    .where('workspace_id', '=', params.workspace_id)
    .where('id', '=', params.notebook_id)
    .executeTakeFirstOrThrow(() => notFound('Notebook'));
}

/** Tries `name.ipynb`, `name (2).ipynb` and so on, so that no notebook ever replaces another. */
async function underFreeName<T>(wanted: string, store: (name: string) => Promise<T>): Promise<T> {
  const plain = wanted.replaceAll(/[\p{Cc}/\\]/gu, ' ').replace(/\.ipynb\s*$/i, '');
  const stem = requiredText(plain, 'name', 'Name');
  for (let number = 1; ; number++) {
    try {
      return await store(`${stem}${number > 1 ? ` (${number})` : ''}.ipynb`);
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
  const content = notebook.content;
  return underFreeName(notebook.name, (name) =>
    db
      .insertInto('notebooks')
      .values({ id: randomUUID(), workspace_id, name, version: 1, updated_at: now(), content })
      .returning(SUMMARY)
      .executeTakeFirstOrThrow(),
  );
}

export function changeName(db: Database, id: string, wanted: string): Promise<NotebookSummary> {
  return underFreeName(wanted, (name) =>
    db
      .updateTable('notebooks')
      .set({ name })
      .where('id', '=', id)
      .returning(SUMMARY)
      .executeTakeFirstOrThrow(() => notFound('Notebook')),
  );
}

/** Of two saves from one version, only the first finds the row still at it. */
export function changeContent(
  db: Database,
  id: string,
  { version, content }: WithText<NotebookRevision, 'content'>,
): Promise<NotebookSummary> {
  return db
    .updateTable('notebooks')
    .set({ content, version: version + 1, updated_at: now() })
    .where('id', '=', id)
    .where('version', '=', version)
    .returning(SUMMARY)
    .executeTakeFirstOrThrow(() =>
      refusal(409, 'stale_version', 'Someone else has saved this notebook meanwhile.'),
    );
}
