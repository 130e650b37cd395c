import type { DataFile } from '../../model/api/files.ts';
import type { NewNotebook, Notebook } from '../../model/api/notebooks.ts';
import { parseNotebook } from '../../model/notebook/content.ts';
import { hasStatus, request } from '../api/client.ts';
import { createNotebook, getNotebook, listNotebooks, refreshNotebooks } from '../api/notebooks.ts';
import { notifyError } from '../api/notifications.ts';
import { notebookForFile, starterNotebook } from './starters.ts';
import { checkSize } from './storedNotebook.ts';

export async function latestNotebook(workspace_id: string): Promise<Notebook | NewNotebook> {
  const [latest] = await listNotebooks({ workspace_id });
  return latest ? getNotebook({ workspace_id, notebook_id: latest.id }) : starterNotebook();
}

/** What an address asks for: `?notebook=` names a stored one, and `?file=` a file to start one for. */
export async function addressedNotebook(
  workspace_id: string,
  query: URLSearchParams,
): Promise<Notebook | NewNotebook> {
  const [notebook_id, fileId] = [query.get('notebook'), query.get('file')];
  try {
    if (notebook_id) return await getNotebook({ workspace_id, notebook_id });
    if (fileId) {
      const path = `/workspaces/${workspace_id}/files/${encodeURIComponent(fileId)}/`;
      return notebookForFile(await request<DataFile>('GET', path));
    }
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    notifyError(error);
  }
  return latestNotebook(workspace_id);
}

export async function uploadedNotebook(workspace_id: string, file: File): Promise<Notebook> {
  checkSize(file.size);
  const body = { name: file.name, content: parseNotebook(await file.text()) };
  const summary = await createNotebook({ workspace_id, body });
  void refreshNotebooks(workspace_id);
  return { ...summary, content: body.content };
}
