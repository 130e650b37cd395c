import type { Notebook } from '../../model/api/notebooks.ts';
import { notebookName, notebookStem } from '../../model/names.ts';
import { parseNotebook } from '../../model/notebook/content.ts';
import { hasStatus } from '../api/client.ts';
import { getFile } from '../api/files.ts';
import { createNotebook, getNotebook, listNotebooks, refreshNotebooks } from '../api/notebooks.ts';
import { notifyError } from '../api/notifications.ts';
import type { Draft } from './drafts.ts';
import { blankNotebook, notebookForFile, starterNotebook, type Starter } from './starters.ts';
import { checkSize } from './storedNotebook.ts';

export type LoadedNotebook = Notebook | Starter | Draft;

/** Finds what to open, given the drafts that this user has left in the workspace. */
export type NotebookLoader = (drafts: Draft[]) => LoadedNotebook | Promise<LoadedNotebook>;

export async function storedNotebook(
  workspace_id: string,
  notebook_id: string,
  drafts: Draft[],
): Promise<LoadedNotebook> {
  return (
    drafts.find(({ open }) => open.id === notebook_id) ?? getNotebook({ workspace_id, notebook_id })
  );
}

/** Loads the newest draft, or else the notebook that was saved last, or else the starter. */
export async function latestNotebook(
  workspace_id: string,
  drafts: Draft[],
): Promise<LoadedNotebook> {
  if (drafts.length > 0) return drafts[0];
  const [latest] = await listNotebooks({ workspace_id });
  return latest ? getNotebook({ workspace_id, notebook_id: latest.id }) : starterNotebook();
}

/**
 * Loads the notebook that an address asks for. `?notebook=` names a stored one, `?file=` names a
 * data file to start one for, and `?new=` asks for a blank one or the starter.
 */
export async function addressedNotebook(
  workspace_id: string,
  address: string,
  drafts: Draft[],
): Promise<LoadedNotebook> {
  const draft = drafts.find(({ open }) => open.address === address);
  if (draft) return draft;
  const query = Object.fromEntries(new URLSearchParams(address));
  if (query.new) return query.new === 'blank' ? blankNotebook() : starterNotebook();
  try {
    if (query.notebook) return await storedNotebook(workspace_id, query.notebook, drafts);
    if (query.file) return notebookForFile(await getFile({ workspace_id, file_id: query.file }));
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    notifyError(error);
  }
  return latestNotebook(workspace_id, drafts);
}

export async function uploadedNotebook(workspace_id: string, file: File): Promise<Notebook> {
  checkSize(file.size);
  const name = notebookName(notebookStem(file.name));
  const content = parseNotebook(await file.text());
  const summary = await createNotebook({ workspace_id, body: { name, content } });
  void refreshNotebooks(workspace_id);
  return { ...summary, save_ids: [], content };
}
