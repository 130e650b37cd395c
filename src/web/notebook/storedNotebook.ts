/**
 * The version of a notebook that the editor's cells started from, and the calls that store them.
 */
import { v4 as uuid } from 'uuid';
import type { Notebook } from '../../model/api/notebooks.ts';
import { formatFileSize } from '../../model/fileSize.ts';
import {
  cellsOf,
  MAX_NOTEBOOK_BYTES,
  sameCell,
  sameText,
  withCells,
  type Cell,
  type NotebookContent,
} from '../../model/notebook/content.ts';
import { ApiError } from '../api/client.ts';
import { createNotebook, saveNotebook } from '../api/notebooks.ts';
import type { Starter } from './starters.ts';

/** A save that was sent. Until its answer comes, it may or may not have been stored. */
export interface SaveAttempt {
  id: string;
  cells: Cell[];
}

export interface OpenNotebook {
  /** A new notebook has its id from the start, so that a repeated first save adds no second one. */
  id: string;
  name: string;
  /** The stored version. A notebook has none until it is first saved. */
  version?: number;
  /** The query string of the app's address that opens this notebook. */
  address: string;
  /** The content of the .ipynb file, with its cells left out. */
  outline: NotebookContent;
  /** The cells as of `version`, or as they were opened. */
  base: Cell[];
  unanswered: SaveAttempt[];
}

/** A save without an answer fails after a minute, plus the time that it needs on a slow link. */
const SAVE_TIMEOUT_MS = 60_000;
const MIN_BYTES_PER_MS = 50;

export function openedFrom(notebook: Notebook | Starter): OpenNotebook {
  const { name, content } = notebook;
  const identity =
    'id' in notebook
      ? { id: notebook.id, version: notebook.version, address: `notebook=${notebook.id}` }
      : { id: uuid(), address: notebook.address };
  const outline = { ...content, cells: [] };
  return { ...identity, name, outline, base: cellsOf(content), unanswered: [] };
}

/** Turns a notebook whose stored copy has been deleted into a new one, which is not saved yet. */
export function asNewNotebook(open: OpenNotebook): OpenNotebook {
  return { ...open, id: uuid(), version: undefined, base: [], unanswered: [] };
}

/**
 * Whether the user has typed anything. Running cells, which can add an empty one, does not count.
 */
export function hasNewText({ base }: OpenNotebook, cells: Cell[]): boolean {
  const before = base.filter(({ source }) => source.length > 0);
  const after = cells.filter(({ source }) => source.length > 0);
  return (
    before.length !== after.length || after.some((cell, index) => !sameText(cell, before[index]))
  );
}

/** Whether the cells differ from the stored ones. Merely running a starter does not save it. */
export function needsSaving(open: OpenNotebook, cells: Cell[]): boolean {
  const { base, version, unanswered } = open;
  if (unanswered.length > 0) return true;
  if (version === undefined) return hasNewText(open, cells);
  return base.length !== cells.length || cells.some((cell, index) => !sameCell(cell, base[index]));
}

/** Reuses the objects of `shown` for equal cells, which makes each later comparison quick. */
export function sharingCells(cells: Cell[], shown: Cell[]): Cell[] {
  const byId = new Map(shown.map((cell) => [cell.id, cell]));
  return cells.map((cell) => {
    const match = byId.get(cell.id);
    return match && sameCell(match, cell) ? match : cell;
  });
}

export function checkSize(bytes: number): void {
  if (bytes < MAX_NOTEBOOK_BYTES) return;
  const detail = `A notebook can hold at most ${formatFileSize(MAX_NOTEBOOK_BYTES)}. Clear its outputs.`;
  throw new ApiError(413, { errors: [{ code: 'too_large', detail, attr: null }] });
}

export function newAttempt(cells: Cell[]): SaveAttempt {
  return { id: uuid().slice(-12), cells };
}

/**
 * Stores an attempt, and returns the notebook as it then is. A refusal with status 409 means that
 * the server has a later version.
 */
export async function storeAttempt(
  workspace_id: string,
  open: OpenNotebook,
  attempt: SaveAttempt,
): Promise<OpenNotebook> {
  const content = withCells(open.outline, attempt.cells);
  const { size } = new Blob([JSON.stringify(content)]);
  checkSize(size);
  const signal = AbortSignal.timeout(SAVE_TIMEOUT_MS + Math.round(size / MIN_BYTES_PER_MS));
  const { id, version } = open;
  const save = { save_id: attempt.id, content };
  const saved =
    version === undefined
      ? await createNotebook({ workspace_id, body: { ...save, id, name: open.name } }, { signal })
      : await saveNotebook(
          { workspace_id, notebook_id: id, body: { ...save, version } },
          { signal },
        );
  return {
    ...open,
    name: saved.name,
    version: saved.version,
    address: `notebook=${id}`,
    base: attempt.cells,
    unanswered: [],
  };
}
