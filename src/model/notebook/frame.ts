/** What the app and the notebook's frame, on its own origin, say to each other. */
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
  /** Null for a visitor with no account, whose code reads a public workspace as anyone can. */
  token: string | null;
  /** Absent where Pyodide's own address is used. */
  mirrorUrl?: string;
}

/** The app calls these through Comlink. */
export interface Editor {
  setAccess(access: KernelAccess): void;
  setColourScheme(scheme: 'light' | 'dark'): void;
  /** Shows other cells with a fresh Python, and runs none. */
  open(cells: Cell[]): void;
  /**
   * Merges what someone else made of `base` into the cells on show. Answers the places, from 1, of
   * the cells in which a line is now kept twice.
   */
  adopt(base: Cell[], theirs: Cell[]): number[];
  perform(command: EditorCommand): void;
}

export type KernelState = 'starting' | 'idle' | 'busy' | 'failed';

/** All cells in their order. One that is as the frame last told it is given by its id alone. */
export type CellChanges = (Cell | string)[];

/** Plain messages, so that the frame holds no handle on any object of the app. */
export type FrameEvent =
  | { event: 'ready' | 'save' | 'blur' }
  /** It comes before the answer of the call that caused it. */
  | { event: 'changed'; cells: CellChanges }
  | { event: 'kernel'; state: KernelState }
  | { event: 'cell'; type: Cell['cell_type'] };

export const PYODIDE_PACKAGES_URL = 'https://cdn.jsdelivr.net/pyodide/';
