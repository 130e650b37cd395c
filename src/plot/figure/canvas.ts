/** Paints axes, labels and legends on a 2D canvas. */
import { LRUCache } from 'lru-cache';
import { runFont, runWidth, textWidth, type Measure } from '../text/measure.ts';
import { SCRIPT_DROP } from '../text/richText.ts';
import type { Formula } from '../text/formula.ts';

import {
  ALIGN_SHIFT,
  BASELINE,
  type Primitive,
  type Stroke,
  type TextPrimitive,
} from './primitives.ts';

export type Context2D = OffscreenCanvasRenderingContext2D;

const MAX_CACHED_WIDTHS = 5000;

export function canvasMeasure(): Measure {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  const widths = new LRUCache<string, number>({ max: MAX_CACHED_WIDTHS });
  return (text, font) => {
    const key = `${font}|${text}`;
    let width = widths.get(key);
    if (width === undefined) {
      context.font = font;
      width = context.measureText(text).width;
      widths.set(key, width);
    }
    return width;
  };
}

function paintStroke(context: Context2D, stroke: Stroke): void {
  const { points, width } = stroke;
  context.beginPath();
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i];
    const y = points[i + 1];
    if (stroke.kind === 'dots') context.arc(x, y, width / 2, 0, 2 * Math.PI);
    else if (i === 0 || Number.isNaN(points[i - 1])) context.moveTo(x, y);
    else context.lineTo(x, y);
  }
  if (stroke.kind === 'dots') return context.fill();
  context.strokeStyle = stroke.colour;
  context.lineWidth = width;
  context.lineCap = width > 1 ? 'round' : 'square';
  context.setLineDash(stroke.dash);
  context.stroke();
}

function paintFormula(
  context: Context2D,
  formula: Formula,
  x: number,
  y: number,
  size: number,
): void {
  for (const { path, matrix, clip } of formula.outlines) {
    context.save();
    context.transform(size, 0, 0, size, x, y);
    if (clip) {
      context.beginPath();
      context.rect(...clip);
      context.clip();
    }
    context.transform(...matrix);
    context.fill(new Path2D(path));
    context.restore();
  }
}

function paintText(context: Context2D, primitive: TextPrimitive, measure: Measure): void {
  const { text, size, isRotated } = primitive;
  let x = -ALIGN_SHIFT[primitive.align] * textWidth(text, size, measure);
  context.save();
  context.translate(primitive.x, primitive.y);
  if (isRotated) context.rotate(-Math.PI / 2);
  for (const run of text) {
    const y = size * (BASELINE + (run.script ? SCRIPT_DROP[run.script] : 0));
    if (run.formula) paintFormula(context, run.formula, x, y, size);
    else {
      context.font = runFont(run, size);
      context.fillText(run.text, x, y);
    }
    x += runWidth(run, size, measure);
  }
  context.restore();
}

/** Paints primitives in order. `ratio` is the number of device pixels in one CSS pixel. */
export function paintPrimitives(
  context: Context2D,
  primitives: Primitive[],
  ratio: number,
  measure: Measure,
): void {
  context.scale(ratio, ratio);
  for (const primitive of primitives) {
    if (primitive.colour === 'transparent') continue;
    context.fillStyle = primitive.colour;
    if (primitive.kind === 'rect')
      context.fillRect(
        primitive.rect.x,
        primitive.rect.y,
        primitive.rect.width,
        primitive.rect.height,
      );
    else if (primitive.kind === 'text') paintText(context, primitive, measure);
    else paintStroke(context, primitive);
  }
  context.resetTransform();
}
