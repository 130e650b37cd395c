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
  /** Shows other cells with a fresh Python, runs none, and answers them as `cells` would. */
  open(cells: Cell[]): Cell[];
  cells(): Cell[];
  /** Takes in what a merge made of `sent`, and keeps whatever was typed since. */
  adopt(sent: Cell[], merged: Cell[]): void;
  perform(command: EditorCommand): void;
}

export type KernelState = 'starting' | 'idle' | 'busy' | 'failed';

/** Plain messages, so that the frame holds no handle on any object of the app. */
export type FrameEvent =
  | { event: 'ready' | 'changed' | 'save' | 'blur' }
  | { event: 'kernel'; state: KernelState }
  | { event: 'cell'; type: Cell['cell_type'] };

export const PYODIDE_PACKAGES_URL = 'https://cdn.jsdelivr.net/pyodide/';
