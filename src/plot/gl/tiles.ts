/** Measures a figure in whole device pixels, and cuts it into tiles. */
import { range } from 'd3-array';
import type { Figure, Size } from '../figure/figure.ts';
import type { Rect } from '../figure/primitives.ts';
import { ATLAS_SIDE, type Tile } from './atlas.ts';

export interface PaintJob {
  figure: Figure;
  /** The number of device pixels in one CSS pixel. */
  ratio: number;
}

export function deviceSize({ figure, ratio }: PaintJob): Size {
  return { width: Math.round(figure.width * ratio), height: Math.round(figure.height * ratio) };
}

export function plotRegion({ figure, ratio }: PaintJob): Rect {
  const { x, y, width, height } = figure.area.rect;
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) =>
    Math.round(edge * ratio),
  );
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Cuts the plot area into tiles that fit the atlas. Only exports need more than one. */
export function tilesOf<J extends PaintJob>(job: J): (J & Tile)[] {
  const plot = plotRegion(job);
  const right = plot.x + plot.width;
  const bottom = plot.y + plot.height;
  return range(plot.y, bottom, ATLAS_SIDE).flatMap((y) =>
    range(plot.x, right, ATLAS_SIDE).map((x) => ({
      ...job,
      region: {
        x,
        y,
        width: Math.min(ATLAS_SIDE, right - x),
        height: Math.min(ATLAS_SIDE, bottom - y),
      },
    })),
  );
}
