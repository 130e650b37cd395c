/** The content of a notebook, in the .ipynb format (nbformat 4). */
import { parseJson } from '../json.ts';

export const MAX_NOTEBOOK_BYTES = 32 * 1024 ** 2;

export interface Cell {
  id: string;
  cell_type: 'code' | 'markdown' | 'raw';
  source: string | string[];
  metadata?: Record<string, unknown>;
  outputs?: object[];
  execution_count?: number | null;
  attachments?: object;
}

export interface NotebookContent {
  nbformat: 4;
  nbformat_minor: number;
  metadata: object;
  /** Files older than nbformat 4.5 give their cells no id. */
  cells: (Omit<Cell, 'id'> & { id?: string })[];
}

export function sourceOf({ source }: Pick<Cell, 'source'>): string {
  return typeof source === 'string' ? source : source.join('');
}

function unusedId(stem: string, taken: Set<string>): string {
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem.slice(0, 56)}-${number}`;
  taken.add(id);
  return id;
}

/** Joins the lines of a printed output, which JupyterLab would join with commas. */
function plainOutput(output: { text?: string | string[] }): object {
  const { text, ...rest } = output;
  return text === undefined ? output : { ...rest, text: sourceOf({ source: text }) };
}

/**
 * Puts a cell into the one form that the editor holds, so that equal cells have equal JSON. It
 * drops a file's claim that its outputs are trusted, both here and in a copy that is downloaded.
 */
export function plainCell(cell: Cell): Cell {
  const { id, cell_type, source, metadata, outputs, execution_count, ...rest } = cell;
  const { trusted: _trusted, ...untrusted } = metadata ?? {};
  const results = {
    outputs: outputs?.map(plainOutput) ?? [],
    execution_count: execution_count || null,
  };
  return {
    id,
    cell_type,
    source: sourceOf({ source }),
    metadata: untrusted,
    ...(cell_type === 'code' && results),
    ...rest,
  };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function sameText(a: Cell, b: Cell): boolean {
  return a.cell_type === b.cell_type && sourceOf(a) === sourceOf(b);
}

/**
 * Returns a notebook's cells: at least one, and each with an id of its own. Everyone who opens the
 * same content gets the same ids.
 */
export function cellsOf({ cells }: NotebookContent): Cell[] {
  if (cells.length === 0) return [plainCell({ id: 'cell-0', cell_type: 'code', source: '' })];
  const taken = new Set<string>();
  return cells.map((cell, index) =>
    plainCell({ ...cell, id: unusedId(cell.id || `cell-${index}`, taken) }),
  );
}

export function withCells(content: NotebookContent, cells: Cell[]): NotebookContent {
  return { ...content, nbformat_minor: Math.max(5, content.nbformat_minor), cells };
}

/** Parses the text of an .ipynb file. Its cells are checked later, by the server. */
export function parseNotebook(text: string): NotebookContent {
  let content: { nbformat?: unknown } | null;
  try {
    content = parseJson(text) as typeof content;
  } catch (error) {
    const detail = (error as Error).message;
    throw new Error(`This is not a notebook, which is JSON in UTF-8. ${detail}`, { cause: error });
  }
  if (content?.nbformat === 4) return content as NotebookContent;
  throw new Error(
    typeof content?.nbformat === 'number'
      ? `This notebook has format ${content.nbformat}, not 4. Convert it with "jupyter nbconvert --to notebook".`
      : 'This is not a notebook: it has no number under "nbformat".',
  );
}
