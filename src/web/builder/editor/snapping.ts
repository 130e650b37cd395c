import { holdsPoint } from '../../../geometry/replica/boxes.ts';
import { gap, type Position } from '../../../geometry/replica/curves.ts';
import { footprintOf } from './shapes.ts';
import type { EditorState } from './state.ts';
import { gridStep } from './view.ts';

const CORNER_REACH_PIXELS = 8;
const STEPS_A_GRID_CELL = 5;

const rounded = ({ x, y }: Position, step: number): Position => {
  const round = (value: number): number => Number((Math.round(value / step) * step).toFixed(3));
  return { x: round(x), y: round(y) };
};

/**
 * Rounds a position to the power of ten that a pixel resolves, so that the pointer gives short
 * numbers.
 */
export const toPointerPrecision = (at: Position, zoom: number): Position =>
  rounded(at, 10 ** Math.floor(Math.log10(1 / zoom)));

/**
 * With snapping on, moves a position to a corner of a shape that is not selected, or else to a
 * fifth of the grid.
 */
export function snapped(
  { replica, selection, view, options }: EditorState,
  at: Position,
): Position {
  if (!options.snap) return toPointerPrecision(at, view.zoom);
  const reach = CORNER_REACH_PIXELS / view.zoom;
  const [nearest] = replica.shapes
    .filter((shape) => !selection.has(shape.id) && holdsPoint(footprintOf(shape).box, at, reach))
    .flatMap(({ points }) => points.filter((point) => gap(point, at) <= reach))
    .sort((a, b) => gap(a, at) - gap(b, at));
  return nearest
    ? { x: nearest.x, y: nearest.y }
    : rounded(at, gridStep(view, 25) / STEPS_A_GRID_CELL);
}
