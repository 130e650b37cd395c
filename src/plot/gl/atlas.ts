/**
 * The atlas is the worker's one WebGL context. It draws the marks of many figures side by side, and
 * hands them over together.
 */
import createRegl from 'regl';
import type REGL from 'regl';
import { colourBytes } from '../colours.ts';
import type { Figure, Size } from '../figure/figure.ts';
import type { Rect, Stroke } from '../figure/primitives.ts';
import { strokesOf } from '../lines/strokes.ts';
import { bandPainter } from './bandPainter.ts';
import { mapPainter } from './mapPainter.ts';
import { isSoftware } from './renderer.ts';
import { strokePainter } from './strokePainter.ts';
import type { Target } from './target.ts';

/** Every WebGL device allows a canvas of this many pixels a side. */
export const ATLAS_SIDE = 4096;

export interface Tile extends Pick<Target, 'region' | 'ratio'> {
  figure: Figure;
}

/** A row holds the tiles that are drawn in one pass, each at its `x`. */
export interface Row<T extends Tile> extends Size {
  tiles: (T & { x: number })[];
}

export interface Atlas {
  isSoftware: boolean;
  isLost: () => boolean;
  /** Draws the marks alone, on a transparent background. A canvas holds them until the next call. */
  bitmapOf: (row: Row<Tile>) => ImageBitmap | HTMLCanvasElement;
  /** Starts drawing the marks over their figure's background and grid. */
  draw: (row: Row<Tile>) => void;
  /** Waits for that drawing, and copies it as bytes of RGBA from the top row down. */
  read: (row: Size, into: Uint8Array) => void;
}

export function inRows<T extends Tile>(tiles: T[]): Row<T>[] {
  const rows: Row<T>[] = [];
  for (const tile of tiles) {
    const { width, height } = tile.region;
    if ((rows.at(-1)?.width ?? Infinity) + width > ATLAS_SIDE)
      rows.push({ width: 0, height: 0, tiles: [] });
    const row = rows[rows.length - 1];
    row.tiles.push({ ...tile, x: row.width });
    row.width += width;
    row.height = Math.max(row.height, height);
  }
  return rows;
}

function openContext(): WebGLRenderingContext | null {
  const options: WebGLContextAttributes = { antialias: false, depth: false };
  // The atlas runs in a document only where an OffscreenCanvas has no WebGL.
  return typeof document === 'undefined'
    ? new OffscreenCanvas(1, 1).getContext('webgl', options)
    : document.createElement('canvas').getContext('webgl', options);
}

/** The context that `hasWebgl` opened is kept for the first atlas, since opening one is slow. */
let unused: WebGLRenderingContext | null = null;

export const hasWebgl = (): boolean => (unused ??= openContext()) !== null;

/** Returns undefined where the browser has no WebGL with float textures. */
export function createAtlas(onLost: () => void): Atlas | undefined {
  const gl = unused && !unused.isContextLost() ? unused : openContext();
  unused = null;
  if (!gl?.getExtension('OES_texture_float')) return undefined;
  const { canvas } = gl;
  canvas.addEventListener('webglcontextlost', onLost);
  const regl = createRegl({ gl, extensions: ['OES_texture_float'] });
  const paintMap = mapPainter(regl);
  const paintStrokes = strokePainter(regl);
  const paintBand = bandPainter(regl);
  const within = regl<object, object, { box: Rect }>({
    scissor: { enable: true, box: (_, { box }) => box },
  });
  let drawnCount = { map: 0, band: 0 };

  function resize(width: number, height: number): void {
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    regl.poll();
    drawnCount = { map: 0, band: 0 };
  }

  function paintMarks({ scene, area }: Figure, target: Target): void {
    for (const mark of scene.marks)
      if (mark.kind === 'map') paintMap(mark, drawnCount.map++, area, target);
    const batch: Stroke[] = [];
    for (const mark of scene.marks) {
      for (const stroke of mark.kind === 'line' ? strokesOf(mark, area, target.ratio) : []) {
        if (stroke.kind === 'path' && stroke.isDense) {
          paintStrokes(batch.splice(0), target);
          paintBand(stroke, drawnCount.band++, target);
        } else batch.push(stroke);
      }
    }
    paintStrokes(batch, target);
  }

  return {
    isSoftware: isSoftware(gl),
    isLost: () => gl.isContextLost(),
    bitmapOf: ({ width, height, tiles }) => {
      resize(width, height);
      regl.clear({ color: [0, 0, 0, 0] });
      for (const { figure, region, ratio, x } of tiles) {
        const viewport = { ...region, x, y: height - region.height };
        paintMarks(figure, { region, ratio, viewport, isUpsideDown: false });
      }
      return canvas instanceof OffscreenCanvas ? canvas.transferToImageBitmap() : canvas;
    },
    draw: ({ width, height, tiles }) => {
      resize(Math.max(width, canvas.width), Math.max(height, canvas.height));
      for (const { figure, region, ratio, x } of tiles) {
        const target = { region, ratio, viewport: { ...region, x, y: 0 }, isUpsideDown: true };
        const color = colourBytes(figure.background).map((byte) => byte / 255) as REGL.Vec4;
        within({ box: target.viewport }, () => regl.clear({ color }));
        paintStrokes(figure.grid, target);
        paintMarks(figure, target);
      }
      gl.flush();
    },
    read: ({ width, height }, into) =>
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, into),
  };
}
