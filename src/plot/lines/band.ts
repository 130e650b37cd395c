/**
 * Turns a dense trace into a span of pixels in each column, which is far cheaper to draw than its
 * zigzag.
 */

/** The least and the greatest y in each column. An empty column has `top > bottom`. */
export interface Spans {
  top: Float64Array;
  bottom: Float64Array;
}

const emptySpans = (count: number): Spans => ({
  top: new Float64Array(count).fill(Infinity),
  bottom: new Float64Array(count).fill(-Infinity),
});

/**
 * The spans that the centre line of a path crosses in columns 0 to `count`. The path's x never
 * falls, and a NaN pair breaks it.
 */
export function spansOf(points: number[], count: number): Spans {
  const { top, bottom } = emptySpans(count);
  for (let i = 0; i + 3 < points.length; i += 2) {
    const x0 = points[i];
    const y0 = points[i + 1];
    const x1 = points[i + 2];
    const y1 = points[i + 3];
    const slope = (y1 - y0) / (x1 - x0);
    const last = Math.min(Math.floor(x1), count - 1);
    for (let column = Math.max(Math.floor(x0), 0); column <= last; column++) {
      const enter = column > x0 ? y0 + slope * (column - x0) : y0;
      const leave = column + 1 < x1 ? y0 + slope * (column + 1 - x0) : y1;
      top[column] = Math.min(top[column], enter, leave);
      bottom[column] = Math.max(bottom[column], enter, leave);
    }
  }
  return { top, bottom };
}

/**
 * Widens the spans of a centre line to a stroke of `radius`, counting columns up to `reach` away.
 */
export function strokeSpans(centre: Spans, radius: number, reach: number): Spans {
  const count = centre.top.length;
  const { top, bottom } = emptySpans(count);
  for (let offset = -reach; offset <= reach; offset++) {
    const rise = Math.sqrt(Math.max(0, radius ** 2 - offset ** 2));
    const end = Math.min(count, count - offset);
    for (let column = Math.max(0, -offset); column < end; column++) {
      top[column] = Math.min(top[column], centre.top[column + offset] - rise);
      bottom[column] = Math.max(bottom[column], centre.bottom[column + offset] + rise);
    }
  }
  return { top, bottom };
}
