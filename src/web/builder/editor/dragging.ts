import { gap, type Position } from '../../../geometry/replica/curves.ts';
import { directionOf } from '../../../geometry/replica/plates.ts';
import type { Shape } from '../../../model/replica/replica.ts';
import { movePoint } from './points.ts';
import { boxAround, pivotOf } from './shapes.ts';
import { snapped, toPointerPrecision } from './snapping.ts';
import { withShapes, type Editor, type EditorState, type Pointer, type Tool } from './state.ts';
import { rotation, stretch, transformed, translation, type Transform } from './transforms.ts';
import { toPosition } from './view.ts';

type Dragging = Extract<Tool, { name: 'dragging' }>;

const SHIFT_TURN_DEGREES = 15;

/** The point of the dragged shapes that snaps: the handle's own, or the one nearest the pointer. */
function leadingPoint({ shapes, from, handle }: Dragging): Position {
  if (handle?.kind === 'point') return handle.at;
  if (handle?.kind === 'resize') {
    const { minX, minY, maxX, maxY } = boxAround(shapes);
    return { x: handle.grip.x < 0 ? minX : maxX, y: handle.grip.y < 0 ? minY : maxY };
  }
  return shapes
    .flatMap(({ points }) => points)
    .reduce((a, b) => (gap(b, from) < gap(a, from) ? b : a));
}

function pullOf(state: EditorState, tool: Dragging, pointer: Pointer): Position {
  const to = toPosition(state.view, pointer);
  let pull = toPointerPrecision({ x: to.x - tool.from.x, y: to.y - tool.from.y }, state.view.zoom);
  if (state.options.snap) {
    const lead = leadingPoint(tool);
    const target = snapped(state, translation(pull)(lead));
    pull = { x: target.x - lead.x, y: target.y - lead.y };
  }
  return { x: pointer.alt ? 0 : pull.x, y: pointer.meta ? 0 : pull.y };
}

function draggedShapes(
  state: EditorState,
  tool: Dragging,
  pointer: Pointer,
  pull: Position,
): Shape[] {
  const { shapes, handle, from } = tool;
  const each = (transform: Transform): Shape[] =>
    shapes.map((shape) => transformed(shape, transform));
  switch (handle?.kind) {
    case undefined:
      return each(translation(pull));
    case 'point':
      return [movePoint(shapes[0], handle.index, translation(pull)(handle.at), pointer.shift)];
    case 'resize':
      return each(stretch(boxAround(shapes), handle.grip, pull, Boolean(pointer.shift)));
    case 'rotate': {
      const pivot = pivotOf(shapes);
      const step = pointer.shift ? SHIFT_TURN_DEGREES : 1;
      const degrees =
        directionOf(pivot, toPosition(state.view, pointer)) - directionOf(pivot, from);
      return each(rotation(pivot, Math.round(degrees / step) * step));
    }
  }
}

/** Shows the drag in the drawing. Nothing enters the history until the button is released. */
export function dragTo(editor: Editor, tool: Dragging, pointer: Pointer): void {
  const state = editor.getState();
  const pull = pullOf(state, tool, pointer);
  editor.setState({
    replica: withShapes(tool.before, draggedShapes(state, tool, pointer, pull)),
    tool: { ...tool, offset: pull },
  });
}
