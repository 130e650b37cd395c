/** What the editor's cells grew from, and the calls that store them. */
import { v4 as uuid } from 'uuid';
import type { Notebook, NotebookSummary } from '../../model/api/notebooks.ts';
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
export interface Attempt {
  id: string;
  cells: Cell[];
}

export interface OpenNotebook {
  /** A new notebook has its id from the start, so that a repeated first save adds no second one. */
  id: string;
  name: string;
  /** Absent until it is first saved. */
  version?: number;
  /** The query of the address that opens it. */
  address: string;
  /** The file without its cells. */
  outline: NotebookContent;
  /** The cells as of `version`, or as they were opened. */
  base: Cell[];
  unanswered: Attempt[];
}

/** A save with no answer counts as failed after a minute, and after longer if it is large. */
const PATIENCE_MS = 60_000;
const SLOWEST_BYTES_PER_MS = 50;

export function openedFrom(source: Notebook | Starter): OpenNotebook {
  const { name, content } = source;
  const identity =
    'id' in source
      ? { id: source.id, version: source.version, address: `notebook=${source.id}` }
      : { id: uuid(), address: source.address };
  const outline = { ...content, cells: [] };
  return { ...identity, name, outline, base: cellsOf(content), unanswered: [] };
}

/** The same cells as a notebook of their own, for when the stored one has been deleted. */
export function asNewNotebook(open: OpenNotebook): OpenNotebook {
  return { ...open, id: uuid(), version: undefined, base: [], unanswered: [] };
}

/** Whether something was written. Running cells, which can add an empty one, does not count. */
export function hasNewText({ base }: OpenNotebook, cells: Cell[]): boolean {
  const [before, after] = [base, cells].map((list) =>
    list.filter(({ source }) => source.length > 0),
  );
  return (
    before.length !== after.length || after.some((cell, index) => !sameText(cell, before[index]))
  );
}

/** Merely running a starter does not add it to the workspace. */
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
    const twin = byId.get(cell.id);
    return twin && sameCell(twin, cell) ? twin : cell;
  });
}

export function checkSize(bytes: number): void {
  if (bytes < MAX_NOTEBOOK_BYTES) return;
  const detail = `A notebook can hold at most ${formatFileSize(MAX_NOTEBOOK_BYTES)}. Clear its outputs.`;
  throw new ApiError(413, { errors: [{ code: 'too_large', detail, attr: null }] });
}

export function newAttempt(cells: Cell[]): Attempt {
  return { id: uuid().slice(-12), cells };
}

/** Answers the notebook as it is once the attempt is stored. A 409 means that the server has a later one. */
export async function storeAttempt(
  workspace_id: string,
  open: OpenNotebook,
  attempt: Attempt,
): Promise<OpenNotebook> {
  const content = withCells(open.outline, attempt.cells);
  const { size } = new Blob([JSON.stringify(content)]);
  checkSize(size);
  const signal = AbortSignal.timeout(PATIENCE_MS + Math.round(size / SLOWEST_BYTES_PER_MS));
  const { id, version } = open;
  const save = { save_id: attempt.id, content };
  const saved: NotebookSummary =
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
