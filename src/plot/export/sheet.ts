/** A sheet holds several figures side by side, as a lettered figure or a frame of a movie does. */
import { paintPrimitives } from '../figure/canvas.ts';
import type { Figure, Size } from '../figure/figure.ts';
import type { Primitive } from '../figure/primitives.ts';
import type { Rasteriser } from '../gl/rasteriser.ts';
import type { Measure } from '../text/measure.ts';

export interface Sheet extends Size {
  background: string;
  panels: { figure: Figure; x: number; y: number }[];
  /** These are drawn over the panels. */
  overlay: Primitive[];
}

/** Paints sheets of one size on one canvas. */
export class SheetPainter {
  readonly canvas: OffscreenCanvas;
  readonly #rasteriser: Rasteriser;
  readonly #measure: Measure;
  readonly #ratio: number;
  readonly #panelCanvases: OffscreenCanvas[] = [];

  /** `ratio` is the number of the canvas's pixels in one of the sheet's. */
  constructor(rasteriser: Rasteriser, measure: Measure, { width, height }: Size, ratio: number) {
    this.#rasteriser = rasteriser;
    this.#measure = measure;
    this.#ratio = ratio;
    this.canvas = new OffscreenCanvas(Math.round(width * ratio), Math.round(height * ratio));
  }

  paint({ background, panels, overlay }: Sheet): void {
    const ratio = this.#ratio;
    const jobs = panels.map((panel, index) => {
      const canvas = (this.#panelCanvases[index] ??= new OffscreenCanvas(1, 1));
      return { ...panel, ratio, canvas };
    });
    this.#rasteriser.paint(jobs);
    const context = this.canvas.getContext('2d')!;
    context.fillStyle = background;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    for (const { canvas, x, y } of jobs)
      context.drawImage(canvas, Math.round(x * ratio), Math.round(y * ratio));
    paintPrimitives(context, overlay, ratio, this.#measure);
  }
}
