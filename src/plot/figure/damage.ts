/** Finds where a figure differs from the one that was painted before. */
import { textWidth, type Measure } from '../text/measure.ts';
import { ALIGN_SHIFT, inflate, type Rect, type Primitive } from './primitives.ts';

/** The distance from the middle of a line of text to the top of a superscript [em]. */
const TEXT_REACH = 0.9;
/** A formula reaches further, because it may stack fractions [em]. */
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

/** A rectangle that holds every pixel that a primitive touches. */
export function boundsOf(primitive: Primitive, measure: Measure): Rect {
  if (primitive.kind === 'rect') return inflate(primitive.rect, 1);
  if (primitive.kind === 'text') {
    const { text, size, x, y, align } = primitive;
    const length = textWidth(text, size, measure);
    const reach = size * (text.some(({ formula }) => formula) ? FORMULA_REACH : TEXT_REACH);
    // Italics lean out of their width.
    const [start, end] = [0, 1].map(
      (side) => (side - ALIGN_SHIFT[align]) * length + (side - 0.5) * 0.6 * size,
    );
    return primitive.isRotated
      ? between(x - reach, y - end, x + reach, y - start)
      : between(x + start, y - reach, x + end, y + reach);
  }
  const [xs, ys] = [0, 1].map((axis) =>
    primitive.points.filter((value, i) => i % 2 === axis && !Number.isNaN(value)),
  );
  const box = between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  return xs.length > 0 ? inflate(box, primitive.width) : between(0, 0, 0, 0);
}

/** The primitives that only one of the two lists has. */
export function changedPrimitives(before: Primitive[], after: Primitive[]): Primitive[] {
  if (before === after) return [];
  const changed = new Map(before.map((primitive) => [JSON.stringify(primitive), primitive]));
  const added = after.filter((primitive) => !changed.delete(JSON.stringify(primitive)));
  return [...changed.values(), ...added];
}
