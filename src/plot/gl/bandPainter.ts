import type REGL from 'regl';
import frag from '../../../shaders/band.frag?raw';
import vert from '../../../shaders/band.vert?raw';
import { colourBytes } from '../colours.ts';
import type { Stroke } from '../figure/shapes.ts';
import { inked, spansOf } from '../lines/band.ts';
import { PREMULTIPLIED_BLEND, toClip, type Target } from './target.ts';

/** Position and two spans. */
const FLOATS_PER_VERTEX = 6;

interface Props {
  viewport: Target['viewport'];
  toClip: number[];
  colour: number[];
  fringe: number;
  count: number;
}

/** Draws a dense path as one strip, with two triangles for each pixel column. */
export function bandPainter(regl: REGL.Regl): (stroke: Stroke, target: Target) => void {
  let floats = new Float32Array(0);
  const buffer = regl.buffer({ usage: 'stream', type: 'float', length: 4 });
  const stride = 4 * FLOATS_PER_VERTEX;
  const prop = (name: keyof Props): never => regl.prop<Props, keyof Props>(name) as never;
  const draw = regl<object, object, Props>({
    vert,
    frag,
    attributes: {
      position: { buffer, stride, offset: 0, size: 2 },
      spans: { buffer, stride, offset: 8, size: 4 },
    },
    uniforms: { toClip: prop('toClip'), colour: prop('colour'), fringe: prop('fringe') },
    viewport: prop('viewport'),
    count: prop('count'),
    primitive: 'triangle strip',
    blend: PREMULTIPLIED_BLEND,
    depth: { enable: false },
  });

  return ({ points, width, colour }, target) => {
    const { region, ratio, viewport } = target;
    const radius = (width * ratio) / 2;
    const reach = Math.ceil(radius - 0.5);
    // The line may lie just outside the region and still reach into it.
    const [left, count] = [region.x - reach, region.width + 2 * reach];
    const inPixels = points.map((value, i) => value * ratio - (i % 2 ? region.y : left));
    const centre = spansOf(inPixels, count);
    const [solid, touched] = [inked(centre, radius, reach - 1), inked(centre, radius, reach)];

    if (floats.length < 6 * FLOATS_PER_VERTEX * count)
      floats = new Float32Array(6 * FLOATS_PER_VERTEX * count);
    let used = 0;
    const isInked = (column: number): boolean => touched.top[column] <= touched.bottom[column];
    function corner(column: number, across: number, isLower: boolean): void {
      const top = touched.top[column];
      const bottom = touched.bottom[column];
      floats[used++] = column - reach + across;
      floats[used++] = isLower ? bottom + 0.5 : top - 0.5;
      floats[used++] = Math.min(solid.top[column], bottom + 1);
      floats[used++] = Math.max(solid.bottom[column], top - 1);
      floats[used++] = top;
      floats[used++] = bottom;
    }
    for (let column = 0; column < count; column++) {
      if (!isInked(column)) continue;
      // A repeated corner leaves the strip empty across a gap.
      if (!isInked(column - 1)) corner(column, 0.5, false);
      corner(column, 0.5, false);
      corner(column, 0.5, true);
      if (!isInked(column + 1))
        for (const isLower of [false, true, true]) corner(column, 1, isLower);
    }
    if (used === 0) return;

    const [red, green, blue, alpha] = colourBytes(colour).map((byte) => byte / 255);
    buffer({ usage: 'stream', data: floats.subarray(0, used) });
    draw({
      viewport,
      toClip: toClip(target),
      colour: [red * alpha, green * alpha, blue * alpha, alpha],
      fringe: radius + 0.5 - reach,
      count: used / FLOATS_PER_VERTEX,
    });
  };
}
