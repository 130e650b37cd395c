/** Turns figures into pixels: marks from the atlas, over a 2D canvas's grid and axes. */
import { range } from 'd3-array';
import { paintShapes, type Context2D } from '../figure/canvas.ts';
import type { Figure } from '../figure/figure.ts';
import type { Shape } from '../figure/shapes.ts';
import type { Measure } from '../text/measure.ts';
import { ATLAS_SIDE, createAtlas, type Atlas, type Tile } from './atlas.ts';

export const NO_WEBGL =
  'Graphs need WebGL, which this browser has switched off or does not have. Turn on hardware acceleration in its settings, or use a current Chrome, Edge, Firefox or Safari.';

/** Keeps a figure's axes and labels painted for as long as its shapes stay the same. */
export interface Backdrop {
  canvas: OffscreenCanvas;
  /** Those of the last figure, and whether the canvas holds them. */
  shapes?: Shape[];
  isPainted?: boolean;
}

export interface RasterJob {
  figure: Figure;
  /** Device pixels per CSS pixel. */
  ratio: number;
  canvas: OffscreenCanvas;
  backdrop?: Backdrop;
}

/** The plot area in pieces that fit the atlas; only exports need more than one. */
function tilesOf<Job extends RasterJob>(job: Job): (Job & Tile)[] {
  const { x, y, width, height } = job.figure.area.rect;
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) =>
    Math.round(edge * job.ratio),
  );
  return range(top, bottom, ATLAS_SIDE).flatMap((tileY) =>
    range(left, right, ATLAS_SIDE).map((tileX) => ({
      ...job,
      region: {
        x: tileX,
        y: tileY,
        width: Math.min(ATLAS_SIDE, right - tileX),
        height: Math.min(ATLAS_SIDE, bottom - tileY),
      },
    })),
  );
}

const contextOf = (canvas: OffscreenCanvas): Context2D => canvas.getContext('2d')!;

export class Rasteriser {
  #atlas?: Atlas;

  constructor(
    private readonly measure: Measure,
    private readonly onContextLost: () => void,
  ) {}

  /** Sizes each job's canvas and paints its figure there. Throws `NO_WEBGL` where it cannot. */
  paint(jobs: RasterJob[]): void {
    // A new context, with new textures, is surer than waiting for the browser to restore the old one.
    if (!this.#atlas || this.#atlas.isLost()) this.#atlas = createAtlas(this.onContextLost);
    if (!this.#atlas) throw new Error(NO_WEBGL);

    for (const job of jobs) this.#paintBackdrop(job);
    this.#atlas.draw(jobs.flatMap(tilesOf), ({ canvas, region }, bitmap, { x, y, width, height }) =>
      contextOf(canvas).drawImage(bitmap, x, y, width, height, region.x, region.y, width, height),
    );
  }

  /** Axes that move on every frame, as in a pan, are not worth keeping. */
  #paintBackdrop(job: RasterJob): void {
    const { figure, canvas, backdrop } = job;
    if (backdrop?.shapes !== figure.shapes) {
      if (backdrop) Object.assign(backdrop, { shapes: figure.shapes, isPainted: false });
      return this.#paintShapes(job, canvas);
    }
    if (!backdrop.isPainted) this.#paintShapes(job, backdrop.canvas);
    backdrop.isPainted = true;
    contextOf(canvas).drawImage(backdrop.canvas, 0, 0);
  }

  #paintShapes({ figure, ratio }: RasterJob, canvas: OffscreenCanvas): void {
    const [width, height] = [Math.round(figure.width * ratio), Math.round(figure.height * ratio)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.scale(ratio, ratio);
    paintShapes(context, figure.shapes, this.measure);
    context.resetTransform();
  }
}
