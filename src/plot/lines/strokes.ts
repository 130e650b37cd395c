/** Turns a series into the few pixel-space strokes that show it. */
import { pixelMapper, toValue, type Scale } from '../axis/scale.ts';
import { extentOf } from '../axis/range.ts';
import { inflate, type PlotArea, type Stroke } from '../figure/primitives.ts';
import type { LineMark } from '../scene.ts';
import { indexNear, indicesWithin } from '../search.ts';
import { clipPath } from './clip.ts';
import { extremesFinder } from './pyramid.ts';

/** More bars than this would merge into a band that hides the line. */
const MAX_ERROR_BARS = 400;
const ERROR_CAP = 3;

/** The least and the greatest sample of each pixel column, so that a one-sample spike survives. */
function envelope({ series }: LineMark, x: Scale, y: Scale, columnWidth: number): number[] {
  const toX = pixelMapper(x);
  const toY = pixelMapper(y);
  const extremes = extremesFinder(series.y);
  let [from, end] = indicesWithin(series.x, x.range);
  const points = from > 0 ? [toX(series.x[from - 1]), toY(series.y[from - 1])] : [];

  let lastCount = 0;
  for (let column = 1; from < end; column++) {
    const edge = x.pixels[0] + column * columnWidth;
    const to =
      edge >= x.pixels[1]
        ? end
        : indexNear(series.x, toValue(x, edge), from, end, from + lastCount);
    lastCount = to - from;
    if (to - from === 1) points.push(toX(series.x[from]), toY(series.y[from]));
    if (to - from > 1) {
      let [least, greatest] = extremes(from, to);
      if (y.log && least <= 0) [least, greatest] = extentOf(series.y, 0, from, to);
      const low = toY(least);
      const high = toY(greatest);
      const middle = edge - columnWidth / 2;
      // Starting at the end that is nearer to the last point halves the length of line to fill.
      const pen = points[points.length - 1];
      if (Math.abs(pen - high) < Math.abs(pen - low)) points.push(middle, high, middle, low);
      else points.push(middle, low, middle, high);
    }
    from = to;
  }
  if (end < series.x.length) points.push(toX(series.x[end]), toY(series.y[end]));
  return points;
}

/**
 * The strokes that draw a line. `resolution` is the number of columns that a pixel is divided into.
 */
export function strokesOf(mark: LineMark, { rect, x, y }: PlotArea, resolution: number): Stroke[] {
  const { series, colour } = mark;
  const toX = pixelMapper(x);
  const toY = pixelMapper(y);
  const [first, end] = mark.sorted ? indicesWithin(series.x, x.range) : [0, series.x.length];
  const from = Math.max(0, first - 1);
  const to = Math.min(series.x.length, end + 1);
  const dense = mark.sorted && end - first > 2 * rect.width * resolution;

  const points = dense ? envelope(mark, x, y, 1 / resolution) : [];
  if (!dense) for (let i = from; i < to; i++) points.push(toX(series.x[i]), toY(series.y[i]));

  const bounds = inflate(rect, mark.width + mark.markerSize);
  const strokes: Stroke[] = [];
  if (series.error && end - first <= MAX_ERROR_BARS) {
    const bars: number[] = [];
    for (let i = from; i < to; i++) {
      const { below, above } = series.error;
      if (!(below[i] + above[i] > 0) || Number.isNaN(toY(series.y[i]))) continue;
      const at = toX(series.x[i]);
      const low = toY(series.y[i] - below[i]);
      const high = toY(series.y[i] + above[i]);
      bars.push(at, Number.isNaN(low) ? bounds.y + bounds.height : low, at, high, NaN, NaN);
      for (const tip of [low, high]) bars.push(at - ERROR_CAP, tip, at + ERROR_CAP, tip, NaN, NaN);
    }
    strokes.push({ kind: 'path', points: clipPath(bars, bounds), colour, width: 1, dash: [] });
  }
  if (mark.width > 0) {
    strokes.push({
      kind: 'path',
      points: clipPath(points, bounds),
      colour,
      width: mark.width,
      dash: dense ? [] : mark.dash,
      isDense: dense,
    });
  }
  if (mark.markerSize > 0 && end - first < mark.markerLimit) {
    const inside: number[] = [];
    for (let i = 0; i < points.length; i += 2) {
      const across = points[i] - bounds.x;
      const down = points[i + 1] - bounds.y;
      if (across >= 0 && across <= bounds.width && down >= 0 && down <= bounds.height)
        inside.push(points[i], points[i + 1]);
    }
    strokes.push({ kind: 'dots', points: inside, colour, width: mark.markerSize });
  }
  return strokes;
}
