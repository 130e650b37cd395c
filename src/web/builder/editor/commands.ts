/** What the buttons and keys do to the drawing. */
import { boxOf, grown, union } from '../../../geometry/replica/boxes.ts';
import type { Position } from '../../../geometry/replica/curves.ts';
import { plasmaOutline } from '../../../geometry/replica/plasmaOutline.ts';
import {
  isLimiter,
  newShapeId,
  REPLICA_LIMITS,
  type Replica,
  type Shape,
} from '../../../model/replica/replica.ts';
import { redone, undone } from './history.ts';
import { cancel } from './pointer.ts';
import { boxAround, pivotOf } from './shapes.ts';
import {
  changeShapes,
  commit,
  IDLE,
  idsOf,
  NOTHING,
  selectedShapes,
  type Editor,
} from './state.ts';
import { mirrorInZ, rotation, transformed, translation, type Transform } from './transforms.ts';
import { fitted } from './view.ts';

/** A pasted shape lands this far to the right of its original and below it [mm]. */
const PASTE_OFFSET = { x: 20, y: -20 };

function travel(editor: Editor, step: typeof undone<Replica>): void {
  const { history, replica, selection, tool } = editor.getState();
  if (tool.name !== 'idle') cancel(editor);
  if (tool.name !== 'idle' && tool.name !== 'building') return;
  const moved = step(history, replica);
  if (moved)
    editor.setState({
      history: moved[0],
      replica: moved[1],
      selection: idsOf(selectedShapes({ replica: moved[1], selection })),
    });
}

/** While a shape is being drawn, undo and redo act on its points. */
export function undo(editor: Editor): void {
  const { tool } = editor.getState();
  if (tool.name !== 'building' || tool.points.length === 0) return travel(editor, undone);
  const takenBack = [tool.points.at(-1)!, ...(tool.undone ?? [])];
  editor.setState({ tool: { ...tool, points: tool.points.slice(0, -1), undone: takenBack } });
}

export function redo(editor: Editor): void {
  const { tool } = editor.getState();
  if (tool.name !== 'building') return travel(editor, redone);
  const [point, ...later] = tool.undone ?? [];
  if (point) editor.setState({ tool: { ...tool, points: [...tool.points, point], undone: later } });
}

export function fitToView(editor: Editor): void {
  const { replica, view } = editor.getState();
  const { shapes, plasmaShape } = replica;
  const box = union(boxAround(shapes), boxOf(plasmaShape.show ? plasmaOutline(plasmaShape) : []));
  if (Number.isFinite(box.minX)) editor.setState({ view: fitted(view, box) });
}

/** Replaces the whole drawing, as New, Load and Import do. That can be undone. */
export function replaceReplica(editor: Editor, replica: Replica): void {
  commit(editor, replica);
  editor.setState({ tool: IDLE, selection: NOTHING });
  fitToView(editor);
}

export function revealShape(editor: Editor, id: string): void {
  const { replica, view } = editor.getState();
  const selection = new Set([id]);
  const shapes = selectedShapes({ replica, selection });
  if (shapes.length === 0) return;
  const box = boxAround(shapes);
  const margin = Math.max(50, Math.min(box.maxX - box.minX, box.maxY - box.minY) / 2);
  editor.setState({ selection, tool: IDLE, view: fitted(view, grown(box, margin), 4) });
}

export function selectAll(editor: Editor): void {
  const { tool, replica } = editor.getState();
  if (tool.name === 'idle') editor.setState({ selection: idsOf(replica.shapes) });
}

export function deleteSelection(editor: Editor): void {
  const { replica, selection } = editor.getState();
  if (selection.size === 0) return;
  commit(editor, { ...replica, shapes: replica.shapes.filter(({ id }) => !selection.has(id)) });
  editor.setState({ selection: NOTHING });
}

function transformSelection(editor: Editor, transform: Transform, kind: string): void {
  const state = editor.getState();
  const moved = selectedShapes(state).map((shape) => transformed(shape, transform));
  changeShapes(editor, moved, `${kind} ${[...state.selection].join()}`);
}

export const nudge = (editor: Editor, by: Position): void =>
  transformSelection(editor, translation(by), 'nudge');

export const rotateSelection = (editor: Editor, degrees: number): void =>
  transformSelection(
    editor,
    rotation(pivotOf(selectedShapes(editor.getState())), degrees),
    'rotate',
  );

/** "PF1" becomes "PF1 copy", and then "PF1 copy 2". A shape that has no name stays so. */
function renamed(metadata: Shape['metadata'], taken: Set<string | undefined>): Shape['metadata'] {
  if (!metadata?.name || !taken.has(metadata.name)) return metadata;
  const stem = `${metadata.name.replace(/ copy( \d+)?$/, '')} copy`;
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  taken.add(name);
  return { ...metadata, name };
}

/** Copies get names of their own and stand in no circuit, and a second limiter is left out. */
function addCopies(editor: Editor, originals: readonly Shape[], transform: Transform): Shape[] {
  const { replica } = editor.getState();
  const hasLimiter = replica.shapes.some(isLimiter);
  const names = new Set(replica.shapes.map(({ metadata }) => metadata?.name));
  const copies = originals
    .filter((shape) => !(hasLimiter && isLimiter(shape)))
    .map((shape) => ({
      ...transformed(shape, transform),
      id: newShapeId(),
      metadata: renamed(shape.metadata, names),
      connection: undefined,
    }));
  if (copies.length === 0 || replica.shapes.length + copies.length > REPLICA_LIMITS.shapes)
    return [];
  commit(editor, { ...replica, shapes: [...replica.shapes, ...copies] });
  editor.setState({ selection: idsOf(copies), tool: IDLE });
  return copies;
}

export function copy(editor: Editor): void {
  const clipboard = selectedShapes(editor.getState());
  if (clipboard.length > 0) editor.setState({ clipboard });
}

/**
 * Pastes the clipboard. The copies then become the clipboard, so that each paste lands beside the
 * one before.
 */
export function paste(editor: Editor): void {
  const clipboard = addCopies(editor, editor.getState().clipboard, translation(PASTE_OFFSET));
  if (clipboard.length > 0) editor.setState({ clipboard });
}

export function mirrorSelection(editor: Editor): void {
  addCopies(editor, selectedShapes(editor.getState()), mirrorInZ);
}

export const selectedCoils = (editor: Editor): Shape[] =>
  selectedShapes(editor.getState()).filter(({ element }) => element === 'coil');

/** Puts coils into a circuit. An empty name takes them out of their circuits. */
export function connectCoils(editor: Editor, coils: readonly Shape[], circuit: string): void {
  const connected = coils.map(({ connection, ...coil }) =>
    circuit ? { ...coil, connection: { circuit, winding: connection?.winding ?? 1 } } : coil,
  );
  changeShapes(editor, connected, `connect ${coils.map(({ id }) => id).join()}`);
}

export function joinIntoCircuit(editor: Editor): void {
  const taken = new Set(
    editor.getState().replica.shapes.map(({ connection }) => connection?.circuit),
  );
  let number = 1;
  while (taken.has(`Circuit ${number}`)) number++;
  connectCoils(editor, selectedCoils(editor), `Circuit ${number}`);
}
