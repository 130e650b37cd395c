/**
 * Brings pictures to the page where there is no graphics card. Bitmaps then live in ordinary memory,
 * and making new ones for each frame costs more than drawing them. So only what has changed is sent,
 * as pixels in one buffer that the page hands back.
 */
import { sum } from 'd3-array';
import { paintPrimitives } from '../figure/canvas.ts';
import { boundsOf, changedPrimitives, enclosing, intersection } from '../figure/damage.ts';
import type { Size } from '../figure/figure.ts';
import type { Rect, Primitive } from '../figure/primitives.ts';
import type { Measure } from '../text/measure.ts';
import { inRows, type Atlas } from './atlas.ts';
import { deviceSize, plotRegion, tilesOf, type PaintJob } from './tiles.ts';

/**
 * A new buffer is this much larger than needed, because pictures differ a little in size and each
 * new buffer is costly.
 */
const HEADROOM = 1.5;

/** A patch holds rows of RGBA pixels, of which `part` goes to `x`, `y` in a picture. */
export interface Patch {
  pixels: Uint8ClampedArray<ArrayBuffer>;
  rowWidth: number;
  part: Rect;
  x: number;
  y: number;
}

export interface PatchJob extends PaintJob {
  /** The primitives that the page shows now, at this size. */
  shown?: Primitive[];
}

interface Repaint extends PatchJob {
  /** The parts outside the plot area that are to be painted again. */
  damage: Rect[];
  patches: Patch[];
}

/** The four margins around a figure's plot area. */
function marginsOf(job: PaintJob): Rect[] {
  const { width, height } = deviceSize(job);
  const plot = plotRegion(job);
  const right = plot.x + plot.width;
  const bottom = plot.y + plot.height;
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
  readonly #measure: Measure;

  constructor(measure: Measure) {
    this.#measure = measure;
  }

  /**
   * Returns the patches of each job and the buffer that holds them, which is `spare` if that is
   * large enough.
   */
  paint(
    atlas: Atlas,
    jobs: PatchJob[],
    spare?: ArrayBuffer,
  ): { patches: Patch[][]; buffer: ArrayBuffer } {
    const repaints = jobs.map((job): Repaint => ({
      ...job,
      damage: this.#damageOf(job),
      patches: [],
    }));
    const rows = inRows(repaints.flatMap(tilesOf));
    const bytes = sum([...rows, ...repaints.flatMap(({ damage }) => damage)], bytesOf);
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
    return { patches: repaints.map(({ patches }) => patches), buffer };
  }

  #boundsOf(primitive: Primitive, ratio: number): Rect {
    const { x, y, width, height } = boundsOf(primitive, this.#measure);
    const left = Math.floor(x * ratio);
    const top = Math.floor(y * ratio);
    return {
      x: left,
      y: top,
      width: Math.ceil((x + width) * ratio) - left,
      height: Math.ceil((y + height) * ratio) - top,
    };
  }

  #damageOf(job: PatchJob): Rect[] {
    if (!job.shown) return marginsOf(job);
    const changed = changedPrimitives(job.shown, job.figure.primitives).map((primitive) =>
      this.#boundsOf(primitive, job.ratio),
    );
    return marginsOf(job).flatMap((margin) => {
      const parts = changed.flatMap((bounds) => intersection(bounds, margin) ?? []);
      return parts.length > 0 ? parts.reduce(enclosing) : [];
    });
  }

  #patchAxes(repaint: Repaint, reserve: (size: Size) => Patch['pixels']): void {
    // A figure in several tiles comes here once for each.
    const damage = repaint.damage.splice(0);
    if (damage.length === 0) return;
    const { canvas } = this.#axes;
    const { figure, ratio } = repaint;
    const size = deviceSize(repaint);
    if (canvas.width < size.width) canvas.width = size.width;
    if (canvas.height < size.height) canvas.height = size.height;
    const primitives = figure.primitives.filter((primitive) => {
      const bounds = this.#boundsOf(primitive, ratio);
      return damage.some((part) => intersection(part, bounds));
    });
    paintPrimitives(this.#axes, primitives, ratio, this.#measure);
    for (const part of damage) {
      const { x, y, width, height } = part;
      const pixels = reserve(part);
      pixels.set(this.#axes.getImageData(x, y, width, height).data);
      repaint.patches.push({ x, y, pixels, rowWidth: width, part: { ...part, x: 0, y: 0 } });
    }
  }
}
