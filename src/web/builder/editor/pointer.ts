/** What the pointer does, as a state machine over `Tool`. */
import { boxOf } from '../../../geometry/replica/boxes.ts';
import { gap, type Position } from '../../../geometry/replica/curves.ts';
import type { Shape } from '../../../model/replica/replica.ts';
import { buildAt } from './building.ts';
import { dragTo } from './dragging.ts';
import { handleAt, type Handle } from './handles.ts';
import { addPoint, EDGE_REACH, removePoint } from './points.ts';
import { polygonAround, shapeAt, shapesWithin } from './shapes.ts';
import { snapped } from './snapping.ts';
import {
  changeShapes,
  commit,
  IDLE,
  idsOf,
  NOTHING,
  selectedShapes,
  settledReplica,
  type Editor,
  type EditorState,
  type Pointer,
} from './state.ts';
import { panned, toPosition } from './view.ts';

const CLICK_SLOP_PIXELS = 3;
const SHAPE_REACH_PIXELS = 6;
/** A selection box must be at least this large [mm]. */
const MIN_SELECTION_DRAG = 5;

/** What a drag from `at` would take hold of. */
export function targetAt(state: EditorState, at: Position): { handle?: Handle; shape?: Shape } {
  const selected = selectedShapes(state);
  const handle = handleAt(selected, state.view.zoom, at);
  if (handle) return { handle };
  return {
    shape:
      shapeAt(state.replica.shapes, at, SHAPE_REACH_PIXELS / state.view.zoom) ??
      polygonAround(selected, at),
  };
}

export function press(editor: Editor, pointer: Pointer): void {
  const { tool, view } = editor.getState();
  if (tool.name !== 'idle' && tool.name !== 'building') return;
  if (pointer.middle || (pointer.alt && tool.name === 'building')) {
    editor.setState({ tool: { name: 'panning', last: pointer, resume: tool } });
  } else if (tool.name === 'building') buildAt(editor, tool, toPosition(view, pointer));
  else editor.setState({ tool: { name: 'pressed', pointer } });
}

function startDrag(editor: Editor, pressed: Pointer): void {
  const state = editor.getState();
  const from = toPosition(state.view, pressed);
  const { handle, shape } = targetAt(state, from);
  const holdsSelection = handle || (shape && state.selection.has(shape.id));
  const kept = pressed.shift ? state.selection : NOTHING;

  if (pressed.alt && !holdsSelection)
    editor.setState({ tool: { name: 'panning', last: pressed, resume: IDLE } });
  else if (!handle && !shape)
    editor.setState({ tool: { name: 'selecting', from, to: from, kept } });
  else {
    const { replica } = state;
    const selection = holdsSelection ? state.selection : new Set([...kept, shape!.id]);
    const shapes = selectedShapes({ replica, selection });
    editor.setState({
      selection,
      tool: { name: 'dragging', before: replica, shapes, from, handle, offset: { x: 0, y: 0 } },
    });
  }
}

export function move(editor: Editor, pointer: Pointer): void {
  const before = editor.getState().tool;
  if (before.name === 'pressed') {
    if (
      Math.hypot(pointer.left - before.pointer.left, pointer.top - before.pointer.top) <=
      CLICK_SLOP_PIXELS
    )
      return;
    startDrag(editor, before.pointer);
  }
  const state = editor.getState();
  const { tool, view } = state;
  const at = toPosition(view, pointer);
  if (tool.name === 'panning') {
    const moved = panned(view, pointer.left - tool.last.left, pointer.top - tool.last.top);
    editor.setState({ view: moved, tool: { ...tool, last: pointer } });
    return;
  }
  if (tool.name === 'selecting') editor.setState({ tool: { ...tool, to: at } });
  if (tool.name === 'dragging') dragTo(editor, tool, pointer);
  editor.setState({ cursor: snapped(state, at) });
}

/**
 * Removes the point under the pointer, or adds one to the edge nearby. This is what Alt-click does.
 */
function togglePoint(editor: Editor, at: Position, asCurvePoint: boolean): void {
  const state = editor.getState();
  const selected = selectedShapes(state);
  const { handle } = targetAt(state, at);
  const reach = Math.max(EDGE_REACH, SHAPE_REACH_PIXELS / state.view.zoom);
  const shape = selected.length === 1 ? selected[0] : shapeAt(state.replica.shapes, at, reach);
  if (!shape) return;
  const changed =
    handle?.kind === 'point'
      ? removePoint(shape, handle.index)
      : addPoint(shape, snapped(state, at), asCurvePoint, reach);
  if (changed !== shape) changeShapes(editor, [changed]);
  editor.setState({ selection: idsOf([shape]) });
}

function click(editor: Editor, pointer: Pointer): void {
  const state = editor.getState();
  const at = toPosition(state.view, pointer);
  if (pointer.alt) return togglePoint(editor, at, Boolean(pointer.shift));
  if (!pointer.shift && targetAt(state, at).handle) return;

  const { shapes } = state.replica;
  const shape =
    shapeAt(shapes, at, SHAPE_REACH_PIXELS / state.view.zoom) ?? polygonAround(shapes, at);
  const selection = new Set(pointer.shift ? state.selection : []);
  if (shape && !selection.delete(shape.id)) selection.add(shape.id);
  editor.setState({ selection });
}

export function release(editor: Editor): void {
  const { tool, replica } = editor.getState();
  if (tool.name === 'dragging') return commit(editor, replica);
  if (tool.name === 'panning') return editor.setState({ tool: tool.resume });
  if (tool.name === 'building') return;

  editor.setState({ tool: IDLE });
  if (tool.name === 'pressed') click(editor, tool.pointer);
  if (tool.name === 'selecting' && gap(tool.from, tool.to) >= MIN_SELECTION_DRAG) {
    editor.setState({
      selection: new Set([
        ...tool.kept,
        ...idsOf(shapesWithin(replica.shapes, boxOf([tool.from, tool.to]))),
      ]),
    });
  }
}

/**
 * Gives up the gesture that is under way, or else clears the selection. This is what Escape does.
 */
export function cancel(editor: Editor): void {
  const state = editor.getState();
  if (state.tool.name === 'idle') editor.setState({ selection: NOTHING });
  else editor.setState({ tool: IDLE, replica: settledReplica(state) });
}
