/** The messages between the app and the notebook's editor, an iframe of another origin. */
import type { Cell } from './content.ts';

export type EditorCommand =
  | 'run'
  | 'runAll'
  | 'restart'
  | 'insertBelow'
  | 'delete'
  | 'undo'
  | 'moveUp'
  | 'moveDown'
  | 'clearOutputs'
  | `to:${Cell['cell_type']}`;

export interface KernelAccess {
  workspaceId: string;
  /**
   * The token is null for a visitor with no account, whose code reads a public workspace as anyone
   * can.
   */
  token: string | null;
  /** The address of a mirror of Pyodide's packages. Without one, Pyodide's own address is used. */
  mirrorUrl?: string;
}

/** The editor's methods, which the app calls through Comlink. */
export interface Editor {
  setAccess(access: KernelAccess): void;
  setColourScheme(scheme: 'light' | 'dark'): void;
  /** Replaces all cells and restarts Python. It runs none of the cells. */
  open(cells: Cell[]): void;
  /**
   * Merges someone else's changes, from `base` to `theirs`, into the editor's cells. Returns the
   * positions, counted from 1, of the cells in which a conflicting line is now kept twice.
   */
  merge(base: Cell[], theirs: Cell[]): number[];
  perform(command: EditorCommand): void;
}

export type KernelState = 'starting' | 'idle' | 'busy' | 'failed';

/**
 * All cells in their order. A cell that is unchanged since the last report is given by its id
 * alone.
 */
export type CellChanges = (Cell | string)[];

/** Events are plain messages, so that the editor holds no handle on any object of the app. */
export type EditorEvent =
  | { event: 'ready' | 'save' | 'blur' }
  /** This event arrives before the answer to the call that caused the change. */
  | { event: 'changed'; cells: CellChanges }
  | { event: 'kernel'; state: KernelState }
  | { event: 'cell'; type: Cell['cell_type'] };

export const PYODIDE_PACKAGES_URL = 'https://cdn.jsdelivr.net/pyodide/';
