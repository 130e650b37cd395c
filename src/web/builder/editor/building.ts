import { corner, gap, type Position, type Vertex } from '../../../geometry/replica/curves.ts';
import { completeParallelogram } from '../../../geometry/replica/plates.ts';
import { ELEMENTS, type ElementName } from '../../../model/replica/elements.ts';
import { isLimiter, newShape } from '../../../model/replica/replica.ts';
import { snapped } from './snapping.ts';
import {
  commit,
  IDLE,
  idsOf,
  NOTHING,
  settledReplica,
  type Editor,
  type EditorState,
  type Tool,
} from './state.ts';

type Building = Extract<Tool, { name: 'building' }>;

const CLOSING_REACH_PIXELS = 10;
const CLICKS = { parallelogram: 3, vector: 2, point: 1 };

export const canBuild = ({ replica }: EditorState, element: ElementName): boolean =>
  element !== 'limiter' || !replica.shapes.some(isLimiter);

export function toggleBuilding(editor: Editor, element: ElementName): void {
  const state = editor.getState();
  const isOn = state.tool.name === 'building' && state.tool.element === element;
  if (isOn) editor.setState({ tool: IDLE });
  else if (canBuild(state, element)) {
    editor.setState({
      replica: settledReplica(state),
      tool: { name: 'building', element, points: [] },
      selection: NOTHING,
    });
  }
}

export const closesPolygon = ({ element, points }: Building, at: Position, zoom: number): boolean =>
  ELEMENTS[element].kind === 'polygon' &&
  points.length >= 3 &&
  gap(points[0], at) * zoom <= CLOSING_REACH_PIXELS;

/** The shape as it would be after a click at `at`. */
export function pointsAfterClick({ element, points }: Building, at: Position): Vertex[] {
  const isThirdCorner = ELEMENTS[element].kind === 'parallelogram' && points.length === 2;
  return (isThirdCorner ? completeParallelogram(points[0], points[1], at) : [...points, at]).map(
    corner,
  );
}

export function finishPolygon(editor: Editor): void {
  const { tool } = editor.getState();
  if (tool.name === 'building' && tool.points.length >= 3)
    finish(editor, tool.element, tool.points);
}

function finish(editor: Editor, element: ElementName, points: Vertex[]): void {
  const { replica } = editor.getState();
  const shape = newShape(element, points);
  commit(editor, { ...replica, shapes: [...replica.shapes, shape] });
  editor.setState({ tool: IDLE, selection: idsOf([shape]) });
}

export function buildAt(editor: Editor, tool: Building, pointer: Position): void {
  const state = editor.getState();
  if (closesPolygon(tool, pointer, state.view.zoom)) return finishPolygon(editor);
  const at = snapped(state, pointer);
  // The second click of a double click adds no point.
  if (tool.points.length > 0 && gap(tool.points.at(-1)!, at) === 0) return;

  const points = pointsAfterClick(tool, at);
  const { kind } = ELEMENTS[tool.element];
  if (kind !== 'polygon' && points.length >= CLICKS[kind]) finish(editor, tool.element, points);
  else editor.setState({ tool: { ...tool, points, undone: [] } });
}
