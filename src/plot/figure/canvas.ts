/** Paints axes, labels and legends on a 2D canvas. */
import { LRUCache } from 'lru-cache';
import { runFont, runWidth, textWidth, type Measure } from '../text/measure.ts';
import { SCRIPT_DROP } from '../text/richText.ts';
import type { Formula } from '../text/typesetter.ts';

import { ALIGN_SHIFT, BASELINE, type Shape, type Stroke, type TextShape } from './shapes.ts';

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
    const [x, y] = [points[i], points[i + 1]];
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

function paintText(context: Context2D, shape: TextShape, measure: Measure): void {
  const { text, size, turned } = shape;
  let x = -ALIGN_SHIFT[shape.align] * textWidth(text, size, measure);
  context.save();
  context.translate(shape.x, shape.y);
  if (turned) context.rotate(-Math.PI / 2);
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

/** `ratio` is device pixels per CSS pixel. */
export function paintShapes(
  context: Context2D,
  shapes: Shape[],
  ratio: number,
  measure: Measure,
): void {
  context.scale(ratio, ratio);
  for (const shape of shapes) {
    if (shape.colour === 'transparent') continue;
    context.fillStyle = shape.colour;
    if (shape.kind === 'rect')
      context.fillRect(shape.rect.x, shape.rect.y, shape.rect.width, shape.rect.height);
    else if (shape.kind === 'text') paintText(context, shape, measure);
    else paintStroke(context, shape);
  }
  context.resetTransform();
}
