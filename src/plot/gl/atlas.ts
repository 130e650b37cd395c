/** The one WebGL context: it draws the marks of many figures side by side, and hands over one bitmap. */
import createRegl from 'regl';
import type { Figure } from '../figure/figure.ts';
import type { Rect } from '../figure/shapes.ts';
import { strokesOf } from '../lines/strokes.ts';
import { mapPainter } from './mapPainter.ts';
import { strokePainter } from './strokePainter.ts';
import type { Target } from './target.ts';

/** Every WebGL device allows a canvas of this many pixels a side. */
export const ATLAS_SIDE = 4096;

export interface Tile extends Pick<Target, 'region' | 'ratio'> {
  figure: Figure;
}

export interface Atlas {
  isLost: () => boolean;
  /** Calls `take` for each tile, with the bitmap that holds it and its place there. */
  draw: <T extends Tile>(
    tiles: T[],
    take: (tile: T, bitmap: ImageBitmap, place: Rect) => void,
  ) => void;
}

/** Places as many of the first tiles as fit, in rows. */
function pack(tiles: Tile[]): Rect[] {
  const places: Rect[] = [];
  let [x, y, rowHeight] = [0, 0, 0];
  for (const {
    region: { width, height },
  } of tiles) {
    if (x + width > ATLAS_SIDE) [x, y, rowHeight] = [0, y + rowHeight, 0];
    if (y + height > ATLAS_SIDE) break;
    places.push({ x, y, width, height });
    x += width;
    rowHeight = Math.max(rowHeight, height);
  }
  return places;
}

/** Undefined where the browser has no WebGL with float textures. */
export function createAtlas(onLost: () => void): Atlas | undefined {
  const canvas = new OffscreenCanvas(1, 1);
  const gl = canvas.getContext('webgl', { antialias: false, depth: false });
  if (!gl?.getExtension('OES_texture_float')) return undefined;
  canvas.addEventListener('webglcontextlost', onLost);
  const regl = createRegl({ gl, extensions: ['OES_texture_float'] });
  const paintMap = mapPainter(regl);
  const paintStrokes = strokePainter(regl);

  function paintPage(tiles: Tile[], places: Rect[]): ImageBitmap {
    const width = Math.max(...places.map((place) => place.x + place.width));
    const height = Math.max(...places.map((place) => place.y + place.height));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    regl.poll();
    regl.clear({ color: [0, 0, 0, 0] });
    let slot = 0;
    for (const [index, place] of places.entries()) {
      const { figure, region, ratio } = tiles[index];
      const target = { region, ratio, viewport: { ...place, y: height - place.y - place.height } };
      const { marks } = figure.scene;
      for (const mark of marks)
        if (mark.kind === 'map') paintMap(mark, slot++, figure.area, target);
      paintStrokes(
        marks.flatMap((mark) =>
          mark.kind === 'line' ? strokesOf(mark, figure.area, ratio, true) : [],
        ),
        target,
      );
    }
    return canvas.transferToImageBitmap();
  }

  return {
    isLost: () => gl.isContextLost(),
    draw: (tiles, take) => {
      for (let rest = tiles; rest.length > 0;) {
        const places = pack(rest);
        const bitmap = paintPage(rest, places);
        for (const [index, place] of places.entries()) take(rest[index], bitmap, place);
        bitmap.close();
        rest = rest.slice(places.length);
      }
    },
  };
}
