import type { Remote } from 'comlink';
import type { NewNotebook, Notebook, NotebookSummary } from '../../model/api/notebooks.ts';
import {
  cellsOf,
  MAX_NOTEBOOK_BYTES,
  withCells,
  type Cell,
  type NotebookContent,
} from '../../model/notebook/content.ts';
import type { Editor } from '../../model/notebook/frame.ts';
import { mergeCells, sameText } from '../../model/notebook/merge.ts';
import { formatFileSize } from '../../model/fileSize.ts';
import { hasStatus } from '../api/client.ts';
import { createNotebook, getNotebook, saveNotebook } from '../api/notebooks.ts';

/** What the editor shows, and what it grew from. */
export interface OpenNotebook {
  name: string;
  content: NotebookContent;
  /** The cells as of `stored.version`, or as they were opened. */
  base: Cell[];
  /** Absent until it is first saved. */
  stored?: Pick<NotebookSummary, 'id' | 'version'>;
}

export async function showNotebook(
  editor: Remote<Editor>,
  source: Notebook | NewNotebook,
): Promise<OpenNotebook> {
  const { name, content } = source;
  const stored = 'id' in source ? { id: source.id, version: source.version } : undefined;
  return { name, content, stored, base: await editor.open(cellsOf(content)) };
}

/** Merely running a starter does not add it to the workspace. */
export function needsSaving({ base, stored }: OpenNotebook, cells: Cell[]): boolean {
  if (stored) return JSON.stringify(cells) !== JSON.stringify(base);
  const [before, after] = [base, cells].map((list) =>
    list.filter(({ source }) => source.length > 0),
  );
  return (
    before.length !== after.length || after.some((cell, index) => !sameText(cell, before[index]))
  );
}

export function checkSize(bytes: number): void {
  if (bytes < MAX_NOTEBOOK_BYTES) return;
  throw new Error(
    `A notebook can hold at most ${formatFileSize(MAX_NOTEBOOK_BYTES)}. Clear its outputs.`,
  );
}

/**
 * Stores `cells`. What others saved meanwhile is merged in, so the answer's `base` can differ from
 * them. A notebook that someone has deleted is added anew.
 */
export async function storeNotebook(
  workspace_id: string,
  open: OpenNotebook,
  cells: Cell[],
): Promise<OpenNotebook> {
  const content = withCells(open.content, cells);
  checkSize(new Blob([JSON.stringify(content)]).size);
  const saved = ({ id, version, name }: NotebookSummary): OpenNotebook => ({
    name,
    content,
    base: cells,
    stored: { id, version },
  });
  if (!open.stored)
    return saved(await createNotebook({ workspace_id, body: { name: open.name, content } }));

  const target = { workspace_id, notebook_id: open.stored.id };
  try {
    return saved(
      await saveNotebook({ ...target, body: { version: open.stored.version, content } }),
    );
  } catch (error) {
    if (hasStatus(error, 404))
      return storeNotebook(workspace_id, { ...open, stored: undefined }, cells);
    if (!hasStatus(error, 409)) throw error;
  }
  const theirs = await getNotebook(target);
  const base = cellsOf(theirs.content);
  return storeNotebook(
    workspace_id,
    { ...theirs, base, stored: theirs },
    mergeCells(open.base, cells, base),
  );
}
