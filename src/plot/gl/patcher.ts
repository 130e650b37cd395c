/**
 * Brings pictures to the page where there is no graphics card. Bitmaps then live in ordinary memory,
 * and making new ones for each frame costs more than drawing them. So only what has changed is sent,
 * as pixels in one buffer that the page hands back.
 */
import { sum } from 'd3-array';
import { paintShapes } from '../figure/canvas.ts';
import { boundsOf, changedShapes, enclosing, intersection } from '../figure/damage.ts';
import type { Size } from '../figure/figure.ts';
import type { Rect, Shape } from '../figure/shapes.ts';
import type { Measure } from '../text/measure.ts';
import { inRows, type Atlas } from './atlas.ts';
import { deviceSize, plotRegion, tilesOf, type Job } from './tiles.ts';

/** Frames differ a little in size, and each new buffer is costly. */
const HEADROOM = 1.5;

/** Rows of RGBA pixels, of which `part` goes to `x`, `y` in a picture. */
export interface Patch {
  pixels: Uint8ClampedArray<ArrayBuffer>;
  rowWidth: number;
  part: Rect;
  x: number;
  y: number;
}

export interface PatchJob extends Job {
  /** The shapes that the page shows now, at this size. */
  shown?: Shape[];
}

interface Draft extends PatchJob {
  /** The parts outside the plot area that are to be painted again. */
  damage: Rect[];
  patches: Patch[];
}

/** All of a figure but its plot area. */
function marginsOf(job: Job): Rect[] {
  const { width, height } = deviceSize(job);
  const plot = plotRegion(job);
  const [right, bottom] = [plot.x + plot.width, plot.y + plot.height];
  // Labels of the side axes reach a little above and below the plot, and stay in their own margin.
  return [
    { x: 0, y: 0, width: plot.x, height },
    { x: right, y: 0, width: width - right, height },
    { ...plot, y: 0, height: plot.y },
    { ...plot, y: bottom, height: height - bottom },
  ].filter((margin) => margin.width > 0 && margin.height > 0);
}

const bytesOf = ({ width, height }: Size): number => 4 * width * height;

export class Patcher {
  #axes = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

  constructor(private readonly measure: Measure) {}

  /** The patches of each job, and the buffer that holds them: `spare`, if that is large enough. */
  paint(
    atlas: Atlas,
    jobs: PatchJob[],
    spare?: ArrayBuffer,
  ): { patches: Patch[][]; buffer: ArrayBuffer } {
    const drafts = jobs.map((job): Draft => ({ ...job, damage: this.#damageOf(job), patches: [] }));
    const rows = inRows(drafts.flatMap(tilesOf));
    const bytes = sum([...rows, ...drafts.flatMap(({ damage }) => damage)], bytesOf);
    const buffer =
      spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(Math.ceil(HEADROOM * bytes));
    let used = 0;
    const reserve = (size: Size): Patch['pixels'] => {
      used += bytesOf(size);
      return new Uint8ClampedArray(buffer, used - bytesOf(size), bytesOf(size));
    };

    for (const row of rows) {
      atlas.draw(row);
      // WebGL is drawing meanwhile, in its own process.
      for (const tile of row.tiles) this.#patchAxes(tile, reserve);
      const pixels = reserve(row);
      atlas.read(row, new Uint8Array(buffer, pixels.byteOffset, pixels.length));
      for (const { patches, region, x } of row.tiles)
        patches.push({
          x: region.x,
          y: region.y,
          pixels,
          rowWidth: row.width,
          part: { ...region, x, y: 0 },
        });
    }
    return { patches: drafts.map(({ patches }) => patches), buffer };
  }

  #boundsOf(shape: Shape, ratio: number): Rect {
    const { x, y, width, height } = boundsOf(shape, this.measure);
    const [left, top] = [Math.floor(x * ratio), Math.floor(y * ratio)];
    return {
      x: left,
      y: top,
      width: Math.ceil((x + width) * ratio) - left,
      height: Math.ceil((y + height) * ratio) - top,
    };
  }

  #damageOf(job: PatchJob): Rect[] {
    if (!job.shown) return marginsOf(job);
    const changed = changedShapes(job.shown, job.figure.shapes).map((shape) =>
      this.#boundsOf(shape, job.ratio),
    );
    return marginsOf(job).flatMap((margin) => {
      const parts = changed.flatMap((bounds) => intersection(bounds, margin) ?? []);
      return parts.length > 0 ? parts.reduce(enclosing) : [];
    });
  }

  #patchAxes(draft: Draft, reserve: (size: Size) => Patch['pixels']): void {
    // A figure in several tiles comes here once for each.
    const damage = draft.damage.splice(0);
    if (damage.length === 0) return;
    const { canvas } = this.#axes;
    const { figure, ratio } = draft;
    const size = deviceSize(draft);
    if (canvas.width < size.width) canvas.width = size.width;
    if (canvas.height < size.height) canvas.height = size.height;
    const shapes = figure.shapes.filter((shape) => {
      const bounds = this.#boundsOf(shape, ratio);
      return damage.some((part) => intersection(part, bounds));
    });
    paintShapes(this.#axes, shapes, ratio, this.measure);
    for (const part of damage) {
      const { x, y, width, height } = part;
      const pixels = reserve(part);
      pixels.set(this.#axes.getImageData(x, y, width, height).data);
      draft.patches.push({ x, y, pixels, rowWidth: width, part: { ...part, x: 0, y: 0 } });
    }
  }
}
