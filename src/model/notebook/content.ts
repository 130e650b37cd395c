/** The .ipynb format, nbformat 4. */
import { parseJson } from '../json.ts';

export const MAX_NOTEBOOK_BYTES = 32 * 1024 ** 2;

export interface Cell {
  id: string;
  cell_type: 'code' | 'markdown' | 'raw';
  source: string | string[];
  metadata?: Record<string, unknown>;
  outputs?: object[];
  execution_count?: number | null;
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

export function unusedId(stem: string, taken: Set<string>): string {
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem.slice(0, 56)}-${number}`;
  taken.add(id);
  return id;
}

/** Each with an id of its own. Everyone who opens the same content gets the same ids. */
export function cellsOf({ cells }: NotebookContent): Cell[] {
  const taken = new Set<string>();
  return cells.map((cell, index) => ({ ...cell, id: unusedId(cell.id || `cell-${index}`, taken) }));
}

export function withCells(content: NotebookContent, cells: Cell[]): NotebookContent {
  return { ...content, nbformat_minor: Math.max(5, content.nbformat_minor), cells };
}

/** Reads the text of a file. The server checks its cells. */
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
