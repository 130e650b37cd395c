/**
 * Brings pictures to the page where there is no graphics card. Bitmaps then live in ordinary memory,
 * and making new ones for each frame costs more than drawing them. So only what has changed is sent,
 * as pixels in one buffer that the page hands back.
 */
import { sum } from 'd3-array';
import { paintFigure } from '../figure/canvas.ts';
import type { Rect } from '../figure/shapes.ts';
import type { Measure } from '../text/measure.ts';
import { inRows, type Atlas } from './atlas.ts';
import { deviceSize, plotRegion, tilesOf, type Job } from './tiles.ts';

/** Rows of RGBA pixels, of which `part` goes to `x`, `y` in a picture. */
export interface Patch {
  pixels: Uint8ClampedArray<ArrayBuffer>;
  rowWidth: number;
  part: Rect;
  x: number;
  y: number;
}

export interface PatchJob extends Job {
  /** The page already shows this figure's axes and labels. */
  keepsAxes: boolean;
}

/** All of a figure but its plot area. */
function marginsOf(job: Job): Rect[] {
  const { width, height } = deviceSize(job);
  const plot = plotRegion(job);
  const [right, bottom] = [plot.x + plot.width, plot.y + plot.height];
  return [
    { x: 0, y: 0, width, height: plot.y },
    { ...plot, x: 0, width: plot.x },
    { ...plot, x: right, width: width - right },
    { x: 0, y: bottom, width, height: height - bottom },
  ].filter((margin) => margin.width > 0 && margin.height > 0);
}

const bytesOf = ({ width, height }: Pick<Rect, 'width' | 'height'>): number => 4 * width * height;

export class Patcher {
  #axes = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

  constructor(private readonly measure: Measure) {}

  /** The patches of each job, and the buffer that holds them: `spare`, if that is large enough. */
  paint(
    atlas: Atlas,
    jobs: PatchJob[],
    spare?: ArrayBuffer,
  ): { patches: Patch[][]; buffer: ArrayBuffer } {
    const drafts = jobs.map((job) => ({
      ...job,
      margins: job.keepsAxes ? [] : marginsOf(job),
      patches: [] as Patch[],
    }));
    const rows = inRows(drafts.flatMap(tilesOf));
    const bytes = sum([...rows, ...drafts.flatMap(({ margins }) => margins)], bytesOf);
    const buffer = spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes);
    let used = 0;
    const reserve = (length: number): Patch['pixels'] =>
      new Uint8ClampedArray(buffer, (used += length) - length, length);

    for (const row of rows) {
      const pixels = reserve(bytesOf(row));
      atlas.read(row, new Uint8Array(buffer, pixels.byteOffset, pixels.length));
      for (const { patches, region, x } of row.tiles)
        patches.push({ ...region, pixels, rowWidth: row.width, part: { ...region, x, y: 0 } });
    }
    for (const draft of drafts) {
      if (draft.margins.length > 0) this.#paintAxes(draft);
      for (const margin of draft.margins) {
        const { x, y, width, height } = margin;
        const pixels = reserve(bytesOf(margin));
        pixels.set(this.#axes.getImageData(x, y, width, height).data);
        draft.patches.push({ x, y, pixels, rowWidth: width, part: { ...margin, x: 0, y: 0 } });
      }
    }
    return { patches: drafts.map(({ patches }) => patches), buffer };
  }

  #paintAxes(job: Job): void {
    const { canvas } = this.#axes;
    const { width, height } = deviceSize(job);
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    paintFigure(this.#axes, job.figure, job.ratio, this.measure);
  }
}
