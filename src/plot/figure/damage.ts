/** Where the shapes of a figure differ from those that were painted before. */
import { textWidth, type Measure } from '../text/measure.ts';
import { ALIGN_SHIFT, inflate, type Rect, type Shape } from './shapes.ts';

/** From the middle of a line of text to the top of a superscript, in em. */
const TEXT_REACH = 0.9;
/** A formula may stack fractions. */
const FORMULA_REACH = 3;

function between(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function intersection(a: Rect, b: Rect): Rect | undefined {
  const common = between(
    Math.max(a.x, b.x),
    Math.max(a.y, b.y),
    Math.min(a.x + a.width, b.x + b.width),
    Math.min(a.y + a.height, b.y + b.height),
  );
  return common.width > 0 && common.height > 0 ? common : undefined;
}

export function enclosing(a: Rect, b: Rect): Rect {
  return between(
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.max(a.x + a.width, b.x + b.width),
    Math.max(a.y + a.height, b.y + b.height),
  );
}

/** Holds every pixel that the shape touches. */
export function boundsOf(shape: Shape, measure: Measure): Rect {
  if (shape.kind === 'rect') return inflate(shape.rect, 1);
  if (shape.kind === 'text') {
    const { text, size, x, y, align } = shape;
    const length = textWidth(text, size, measure);
    const reach = size * (text.some(({ formula }) => formula) ? FORMULA_REACH : TEXT_REACH);
    // Italics lean out of their width.
    const [start, end] = [0, 1].map(
      (side) => (side - ALIGN_SHIFT[align]) * length + (side - 0.5) * 0.6 * size,
    );
    return shape.turned
      ? between(x - reach, y - end, x + reach, y - start)
      : between(x + start, y - reach, x + end, y + reach);
  }
  const [xs, ys] = [0, 1].map((axis) =>
    shape.points.filter((value, i) => i % 2 === axis && !Number.isNaN(value)),
  );
  const box = between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  return xs.length > 0 ? inflate(box, shape.width) : between(0, 0, 0, 0);
}

/** The shapes that only one of the two lists has. */
export function changedShapes(before: Shape[], after: Shape[]): Shape[] {
  if (before === after) return [];
  const changed = new Map(before.map((shape) => [JSON.stringify(shape), shape]));
  const added = after.filter((shape) => !changed.delete(JSON.stringify(shape)));
  return [...changed.values(), ...added];
}
