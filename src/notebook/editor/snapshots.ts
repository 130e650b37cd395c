import type { ISharedCell, YCellType } from '@jupyter/ydoc';
import type { Notebook } from '@jupyterlab/notebook';
import { plainCell, type Cell } from '../../model/notebook/content.ts';
import type { CellChanges } from '../../model/notebook/frame.ts';

/**
 * The cells on show as plain JSON, which the app is told at each change. The app then holds all
 * that was typed, even when the frame is closed without warning.
 */
export class Snapshots {
  readonly #notebook: Notebook;
  readonly #tell: (changes: CellChanges) => void;
  /** A cell has its entry until it changes, so that typing in one cell never copies the others. */
  readonly #current = new WeakMap<ISharedCell, Cell>();
  readonly #watched = new WeakSet<ISharedCell>();
  #told = new Set<Cell>();
  #isDue = false;

  constructor(notebook: Notebook, tell: (changes: CellChanges) => void) {
    this.#notebook = notebook;
    this.#tell = tell;
    notebook.modelContentChanged.connect(() => this.#announceSoon());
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
    // The cell's own signal is silent about text that is added to a printed output.
    (shared as YCellType).ymodel.observeDeep(() => {
      this.#current.delete(shared);
      this.#announceSoon();
    });
  }

  announce(): void {
    this.#isDue = false;
    const cells = this.cells();
    this.#tell(cells.map((cell) => (this.#told.has(cell) ? cell.id : cell)));
    this.#told = new Set(cells);
  }

  #announceSoon(): void {
    this.#isDue = true;
    queueMicrotask(() => this.#isDue && this.announce());
  }
}
