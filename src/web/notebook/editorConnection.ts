import type { Remote } from 'comlink';
import type { Cell } from '../../model/notebook/content.ts';
import type { CellChanges, Editor } from '../../model/notebook/editorProtocol.ts';

/** The app's side of the editor in the iframe, with a copy of the cells that the editor shows. */
export class EditorConnection {
  readonly #editor: Remote<Editor>;
  readonly #closing = new AbortController();
  #cells: Cell[] = [];
  #isSwitching = false;

  constructor(editor: Remote<Editor>) {
    this.#editor = editor;
  }

  get cells(): Cell[] {
    return this.#cells;
  }

  /** Whether the editor is changing notebooks, so that `cells` may belong to either of them. */
  get isSwitching(): boolean {
    return this.#isSwitching;
  }

  /** Brings the copy up to date with a change that the editor has reported. */
  applyChanges(changes: CellChanges): void {
    const known = new Map(this.#cells.map((cell) => [cell.id, cell]));
    this.#cells = changes.map((cell) => (typeof cell === 'string' ? known.get(cell)! : cell));
  }

  async open(cells: Cell[]): Promise<void> {
    this.#isSwitching = true;
    await this.#call(() => this.#editor.open(cells));
    this.#isSwitching = false;
  }

  merge(base: Cell[], theirs: Cell[]): Promise<number[]> {
    return this.#call(() => this.#editor.merge(base, theirs));
  }

  /** Rejects the pending calls and all later ones, because an iframe that has gone never answers. */
  close(): void {
    this.#closing.abort();
  }

  #call<T>(call: () => Promise<T>): Promise<T> {
    const { signal } = this.#closing;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = (): void => reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      void call()
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', giveUp));
    });
  }
}
