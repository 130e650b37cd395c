import type REGL from 'regl';
import frag from '../../../shaders/band.frag?raw';
import vert from '../../../shaders/band.vert?raw';
import { colourBytes } from '../colours.ts';
import type { Stroke } from '../figure/primitives.ts';
import { strokeSpans, spansOf } from '../lines/band.ts';
import { PREMULTIPLIED_BLEND, toClip, uploadFloats, type Target } from './target.ts';

/**
 * A band is covered by boxes this many pixels wide. Narrower ones would need more triangles, and
 * wider ones would hold more empty pixels.
 */
const BOX_COLUMNS = 8;
/** This distance stands for the infinite edges of an empty span [px]. */
const FAR = 1e6;

interface Props {
  viewport: Target['viewport'];
  toClip: number[];
  spans: REGL.Texture2D;
  columns: number;
  colour: number[];
  fringe: number;
  count: number;
}

/**
 * Bands that are drawn in one pass have different indices, and so different textures. No upload
 * then waits for a draw.
 */
export type BandPainter = (stroke: Stroke, index: number, target: Target) => void;

export function bandPainter(regl: REGL.Regl): BandPainter {
  const textures: REGL.Texture2D[] = [];
  const position = regl.buffer({ usage: 'stream', type: 'float', length: 4 });
  const prop = (name: keyof Props): never => regl.prop<Props, keyof Props>(name) as never;
  const uniforms = ['toClip', 'spans', 'columns', 'colour', 'fringe'] as const;
  const draw = regl<object, object, Props>({
    vert,
    frag,
    attributes: { position: { buffer: position, size: 2 } },
    uniforms: Object.fromEntries(uniforms.map((name) => [name, prop(name)])),
    viewport: prop('viewport'),
    count: prop('count'),
    blend: PREMULTIPLIED_BLEND,
    depth: { enable: false },
  });

  return ({ points, width, colour }, index, target) => {
    const { region, ratio, viewport } = target;
    const columns = region.width;
    const radius = (width * ratio) / 2;
    // The line may lie just outside the region and still reach into it.
    const reach = Math.ceil(radius - 0.5);
    const inPixels = points.map(
      (value, i) => value * ratio - (i % 2 ? region.y : region.x - reach),
    );
    const centre = spansOf(inPixels, columns + 2 * reach);
    const solid = strokeSpans(centre, radius, reach - 1);
    const touched = strokeSpans(centre, radius, reach);

    const texels = new Float32Array(4 * columns);
    const corners: number[] = [];
    for (let left = 0; left < columns; left += BOX_COLUMNS) {
      const right = Math.min(left + BOX_COLUMNS, columns);
      let top = FAR;
      let bottom = -FAR;
      for (let column = left; column < right; column++) {
        texels[4 * column] = Math.min(solid.top[column + reach], FAR);
        texels[4 * column + 1] = Math.min(touched.top[column + reach], FAR);
        texels[4 * column + 2] = Math.max(solid.bottom[column + reach], -FAR);
        texels[4 * column + 3] = Math.max(touched.bottom[column + reach], -FAR);
        top = Math.min(top, texels[4 * column + 1] - 0.5);
        bottom = Math.max(bottom, texels[4 * column + 3] + 0.5);
      }
      if (top < bottom)
        corners.push(left, top, right, top, left, bottom, right, top, left, bottom, right, bottom);
    }
    if (corners.length === 0) return;

    const spans = (textures[index] ??= regl.texture());
    uploadFloats(spans, texels, columns, 1);
    position({ usage: 'stream', data: Float32Array.from(corners) });
    const [red, green, blue, alpha] = colourBytes(colour).map((byte) => byte / 255);
    draw({
      viewport,
      toClip: toClip(target),
      spans,
      columns,
      colour: [red * alpha, green * alpha, blue * alpha, alpha],
      fringe: radius + 0.5 - reach,
      count: corners.length / 2,
    });
  };
}
