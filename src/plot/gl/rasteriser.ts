/** Turns figures into pixels: marks from the atlas, and axes from a 2D canvas. */
import { paintPrimitives, type Context2D } from '../figure/canvas.ts';
import type { Measure } from '../text/measure.ts';
import { createAtlas, inRows, type Atlas } from './atlas.ts';
import { Patcher, type Patch, type PatchJob } from './patcher.ts';
import { deviceSize, tilesOf, type PaintJob } from './tiles.ts';

export const NO_WEBGL =
  'Graphs need WebGL, which this browser has switched off or does not have. Turn on hardware acceleration in its settings, or use a current Chrome, Edge, Firefox or Safari.';

export interface CanvasJob extends PaintJob {
  canvas: OffscreenCanvas;
}

/** A whole picture, or the changes to the last one. */
export type Pixels = ImageBitmap | Patch[];

const contextOf = (canvas: OffscreenCanvas): Context2D => canvas.getContext('2d')!;

export class Rasteriser {
  #atlas?: Atlas;
  readonly #patcher: Patcher;
  readonly #measure: Measure;
  readonly #onContextLost: () => void;

  constructor(measure: Measure, onContextLost: () => void) {
    this.#measure = measure;
    this.#onContextLost = onContextLost;
    this.#patcher = new Patcher(measure);
  }

  /** Sizes each job's canvas and paints its figure there. Throws `NO_WEBGL` where it cannot. */
  paint(jobs: CanvasJob[]): void {
    const atlas = this.#liveAtlas();
    for (const job of jobs) {
      const { canvas, figure, ratio } = job;
      const size = deviceSize(job);
      if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
      paintPrimitives(contextOf(canvas), figure.primitives, ratio, this.#measure);
    }
    for (const row of inRows(jobs.flatMap(tilesOf))) {
      const bitmap = atlas.bitmapOf(row);
      for (const { canvas, region, x } of row.tiles) {
        const { width, height } = region;
        contextOf(canvas).drawImage(bitmap, x, 0, width, height, region.x, region.y, width, height);
      }
      if (bitmap instanceof ImageBitmap) bitmap.close();
    }
  }

  /**
   * Returns a picture for each job, in the form that reaches the screen soonest. Patches lie in
   * `buffer`.
   */
  forScreen(
    jobs: (CanvasJob & PatchJob)[],
    spare?: ArrayBuffer,
  ): { pictures: Pixels[]; buffer?: ArrayBuffer } {
    const atlas = this.#liveAtlas();
    if (atlas.isSoftware) {
      const { patches, buffer } = this.#patcher.paint(atlas, jobs, spare);
      return { pictures: patches, buffer };
    }
    this.paint(jobs);
    return { pictures: jobs.map(({ canvas }) => canvas.transferToImageBitmap()) };
  }

  #liveAtlas(): Atlas {
    // A new context, with new textures, is surer than waiting for the browser to restore the old one.
    if (!this.#atlas || this.#atlas.isLost()) this.#atlas = createAtlas(this.#onContextLost);
    if (!this.#atlas) throw new Error(NO_WEBGL);
    return this.#atlas;
  }
}
