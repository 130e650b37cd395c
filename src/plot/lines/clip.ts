import type { Rect } from '../figure/primitives.ts';

/**
 * Cuts a path of x, y pairs to a rectangle (Liang–Barsky), so that no coordinate is large when it
 * becomes float32. A NaN pair lifts the pen. A point with no neighbour stays, as a segment of no length.
 */
export function clipPath(points: number[], { x, y, width, height }: Rect): number[] {
  const clipped: number[] = [];
  const isPoint = (i: number): boolean => Number.isFinite(points[i] + points[i + 1]);
  let penDown = false;
  for (let i = 0; i < points.length; i += 2) {
    const joined = isPoint(i + 2);
    if (!isPoint(i) || (!joined && isPoint(i - 2))) {
      penDown = false;
      continue;
    }
    const x0 = points[i];
    const y0 = points[i + 1];
    const [dx, dy] = joined ? [points[i + 2] - x0, points[i + 3] - y0] : [0, 0];
    const enter = Math.max(0, entry(x0, dx, x, x + width), entry(y0, dy, y, y + height));
    const leave = Math.min(1, -entry(x0, -dx, x, x + width), -entry(y0, -dy, y, y + height));
    if (enter > leave) {
      penDown = false;
      continue;
    }
    if (!penDown) {
      if (clipped.length > 0) clipped.push(NaN, NaN);
      clipped.push(x0 + enter * dx, y0 + enter * dy);
    }
    clipped.push(x0 + leave * dx, y0 + leave * dy);
    penDown = leave === 1;
  }
  return clipped;
}

/** The t at which `start + t * step` comes between `min` and `max`. */
function entry(start: number, step: number, min: number, max: number): number {
  if (step === 0) return start < min || start > max ? Infinity : -Infinity;
  return ((step > 0 ? min : max) - start) / step;
}

/** The drawn pieces of a dashed path, as a path of their own. */
export function dashPath(points: number[], dash: number[]): number[] {
  if (dash.length === 0) return points;
  const pieces: number[] = [];
  let phase = 0;
  let left = dash[0];
  for (let i = 0; i + 3 < points.length; i += 2) {
    const x0 = points[i];
    const y0 = points[i + 1];
    const dx = points[i + 2] - points[i];
    const dy = points[i + 3] - points[i + 1];
    const length = Math.hypot(dx, dy);
    if (length === 0) pieces.push(x0, y0, x0, y0, NaN, NaN);
    for (let done = 0; done < length;) {
      const step = Math.min(left, length - done);
      const from = done / length;
      const to = (done + step) / length;
      if (phase % 2 === 0)
        pieces.push(x0 + from * dx, y0 + from * dy, x0 + to * dx, y0 + to * dy, NaN, NaN);
      done = step === left ? done + step : length;
      left -= step;
      if (left <= 0) left = dash[++phase % dash.length];
    }
  }
  return pieces;
}
