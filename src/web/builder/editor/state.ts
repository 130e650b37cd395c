import { produce, type Draft } from 'immer';
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Position, Vertex } from '../../../geometry/replica/curves.ts';
import type { ElementName } from '../../../model/replica/elements.ts';
import { EMPTY_REPLICA, type Replica, type Shape } from '../../../model/replica/replica.ts';
import type { Solution } from '../plasma/solving.ts';
import type { Handle } from './handles.ts';
import { NO_HISTORY, recorded, type History } from './history.ts';
import { INITIAL_VIEW, type Pixel, type View } from './view.ts';

export interface Pointer extends Pixel {
  shift?: boolean;
  alt?: boolean;
  meta?: boolean;
  /** Whether the middle button is down, which always pans. */
  middle?: boolean;
}

export type Tool =
  | { name: 'idle' }
  /** `undone` holds the points that undo has taken back, for redo. */
  | { name: 'building'; element: ElementName; points: Vertex[]; undone?: Vertex[] }
  /** The button is down, and it is not yet known whether this is a click or a drag. */
  | { name: 'pressed'; pointer: Pointer }
  | { name: 'panning'; last: Pixel; resume: Tool }
  | { name: 'selecting'; from: Position; to: Position; kept: ReadonlySet<string> }
  /** Without a handle the selection moves whole, and `offset` says how far. */
  | {
      name: 'dragging';
      before: Replica;
      shapes: Shape[];
      from: Position;
      handle?: Handle;
      offset: Position;
    };

export interface Options {
  grid: boolean;
  coordinates: boolean;
  inspector: boolean;
  snap: boolean;
}

export interface Background {
  file: File;
  opacity: number;
  /** The middle of the picture, and its width [mm]. */
  centre: Position;
  width: number;
}

export interface EditorState {
  replica: Replica;
  history: History<Replica>;
  selection: ReadonlySet<string>;
  clipboard: Shape[];
  tool: Tool;
  view: View;
  /** Where the pointer is, after snapping. */
  cursor?: Position;
  options: Options;
  background?: Background;
  isSolving: boolean;
  solution?: Solution;
}

export type Editor = StoreApi<EditorState>;

export const IDLE: Tool = { name: 'idle' };
export const NOTHING: ReadonlySet<string> = new Set();

export const createEditor = (): Editor =>
  createStore<EditorState>(() => ({
    replica: EMPTY_REPLICA,
    history: NO_HISTORY,
    selection: NOTHING,
    clipboard: [],
    tool: IDLE,
    view: INITIAL_VIEW,
    isSolving: false,
    options: { grid: true, coordinates: true, inspector: true, snap: false },
  }));

export const idsOf = (shapes: readonly Shape[]): ReadonlySet<string> =>
  new Set(shapes.map(({ id }) => id));

export const selectedShapes = ({
  replica,
  selection,
}: Pick<EditorState, 'replica' | 'selection'>): Shape[] =>
  selection.size === 0 ? [] : replica.shapes.filter(({ id }) => selection.has(id));

/** The drawing without the drag that is under way. */
export const settledReplica = ({ tool, replica }: EditorState): Replica =>
  tool.name === 'dragging' ? tool.before : replica;

export function withShapes(replica: Replica, changed: readonly Shape[]): Replica {
  const byId = new Map(changed.map((shape) => [shape.id, shape]));
  return { ...replica, shapes: replica.shapes.map((shape) => byId.get(shape.id) ?? shape) };
}

/** Makes a lasting change, as every edit must. One that is made during a drag ends the drag. */
export function commit(editor: Editor, replica: Replica, kind?: string): void {
  const state = editor.getState();
  const before = settledReplica(state);
  editor.setState({
    replica,
    history: replica === before ? state.history : recorded(state.history, before, kind),
    tool: state.tool.name === 'dragging' ? IDLE : state.tool,
  });
}

export function edit(
  editor: Editor,
  kind: string | undefined,
  recipe: (replica: Draft<Replica>) => void,
): void {
  commit(
    editor,
    produce(editor.getState().replica, (draft) => void recipe(draft)),
    kind,
  );
}

export function changeShapes(editor: Editor, changed: readonly Shape[], kind?: string): void {
  if (changed.length > 0) commit(editor, withShapes(editor.getState().replica, changed), kind);
}
