import type { ISharedCell, YCellType } from '@jupyter/ydoc';
import type { Notebook } from '@jupyterlab/notebook';
import { plainCell, type Cell } from '../../model/notebook/content.ts';
import type { CellChanges } from '../../model/notebook/editorProtocol.ts';

/**
 * Keeps the editor's cells as plain JSON, and reports each change to the app. The app then holds
 * all that was typed, even when the iframe is closed without warning.
 */
export class Snapshots {
  readonly #notebook: Notebook;
  readonly #emit: (changes: CellChanges) => void;
  /**
   * A cell's JSON is cached until it changes, so that typing in one cell never copies the others.
   */
  readonly #current = new WeakMap<ISharedCell, Cell>();
  readonly #watched = new WeakSet<ISharedCell>();
  #reported = new Set<Cell>();
  #isDue = false;

  constructor(notebook: Notebook, emit: (changes: CellChanges) => void) {
    this.#notebook = notebook;
    this.#emit = emit;
    notebook.modelContentChanged.connect(() => this.#reportSoon());
  }

  cells(): Cell[] {
    return this.#notebook.model!.sharedModel.cells.map((shared) => {
      if (!this.#current.has(shared)) {
        this.set(shared, plainCell({ ...(shared.toJSON() as Omit<Cell, 'id'>), id: shared.id }));
      }
      return this.#current.get(shared)!;
    });
  }

  /** Until it is edited, a cell is reported as it was given, with keys that JupyterLab would drop. */
  set(shared: ISharedCell, cell: Cell): void {
    this.#current.set(shared, cell);
    if (this.#watched.has(shared)) return;
    this.#watched.add(shared);
    // The cell's own signal does not fire when text is added to a printed output.
    (shared as YCellType).ymodel.observeDeep(() => {
      this.#current.delete(shared);
      this.#reportSoon();
    });
  }

  report(): void {
    this.#isDue = false;
    const cells = this.cells();
    this.#emit(cells.map((cell) => (this.#reported.has(cell) ? cell.id : cell)));
    this.#reported = new Set(cells);
  }

  #reportSoon(): void {
    this.#isDue = true;
    queueMicrotask(() => this.#isDue && this.report());
  }
}
