/** A figure in whole device pixels. */
import { range } from 'd3-array';
import type { Figure, Size } from '../figure/figure.ts';
import type { Rect } from '../figure/shapes.ts';
import { ATLAS_SIDE, type Tile } from './atlas.ts';

export interface Job {
  figure: Figure;
  /** Device pixels per CSS pixel. */
  ratio: number;
}

export function deviceSize({ figure, ratio }: Job): Size {
  return { width: Math.round(figure.width * ratio), height: Math.round(figure.height * ratio) };
}

export function plotRegion({ figure, ratio }: Job): Rect {
  const { x, y, width, height } = figure.area.rect;
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) =>
    Math.round(edge * ratio),
  );
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The plot area in pieces that fit the atlas; only exports need more than one. */
export function tilesOf<J extends Job>(job: J): (J & Tile)[] {
  const plot = plotRegion(job);
  const [right, bottom] = [plot.x + plot.width, plot.y + plot.height];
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
