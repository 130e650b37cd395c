import type REGL from 'regl';
import frag from '../../../shaders/stroke.frag?raw';
import vert from '../../../shaders/stroke.vert?raw';
import { colourBytes } from '../colours.ts';
import type { Stroke } from '../figure/primitives.ts';
import { dashPath } from '../lines/clip.ts';
import { PREMULTIPLIED_BLEND, toClip, type Target } from './target.ts';

/** A vertex has two floats for its position, four for its capsule, and one word for its colour. */
const WORDS_PER_VERTEX = 7;
const VERTICES_PER_CAPSULE = 4;
const CORNER_ENDS = [0, 0, 1, 1];
const CORNER_SIDES = [-1, 1, -1, 1];
const TRIANGLES = [0, 1, 2, 1, 2, 3];
/** A batch is limited because its vertices are numbered in 16 bits. */
const CAPSULES_PER_BATCH = 16_000;

interface Props {
  target: Target;
  count: number;
}

/** Draws any number of lines and markers in one call. */
export function strokePainter(regl: REGL.Regl): (strokes: Stroke[], target: Target) => void {
  const floats = new Float32Array(CAPSULES_PER_BATCH * VERTICES_PER_CAPSULE * WORDS_PER_VERTEX);
  const words = new Uint32Array(floats.buffer);
  const buffer = regl.buffer({ usage: 'stream', type: 'float', length: 4 });
  const stride = 4 * WORDS_PER_VERTEX;
  const draw = regl<object, object, Props>({
    vert,
    frag,
    attributes: {
      position: { buffer, stride, offset: 0, size: 2 },
      capsule: { buffer, stride, offset: 8, size: 4 },
      colour: { buffer, stride, offset: 24, size: 4, type: 'uint8', normalized: true },
    },
    uniforms: {
      toClip: (_: unknown, { target }: Props) => toClip(target),
    },
    viewport: (_, props) => props.target.viewport,
    count: (_, props) => props.count,
    elements: regl.elements({
      primitive: 'triangles',
      data: new Uint16Array(TRIANGLES.length * CAPSULES_PER_BATCH).map(
        (_, i) =>
          VERTICES_PER_CAPSULE * Math.floor(i / TRIANGLES.length) + TRIANGLES[i % TRIANGLES.length],
      ),
    }),
    blend: PREMULTIPLIED_BLEND,
    depth: { enable: false },
  });

  return (strokes, target) => {
    const { region, ratio } = target;
    let used = 0;
    const flush = (): void => {
      if (used === 0) return;
      buffer({ usage: 'stream', data: floats.subarray(0, used) });
      draw({
        target,
        count: (TRIANGLES.length * used) / (VERTICES_PER_CAPSULE * WORDS_PER_VERTEX),
      });
      used = 0;
    };
    for (const stroke of strokes) {
      const [colour] = new Uint32Array(new Uint8Array(colourBytes(stroke.colour)).buffer);
      const radius = (stroke.width * ratio) / 2;
      const reach = radius + 0.5;
      const points = stroke.kind === 'path' ? dashPath(stroke.points, stroke.dash) : stroke.points;
      const toEnd = stroke.kind === 'path' ? 2 : 0;
      for (let i = 0; i + toEnd < points.length; i += 2) {
        const dx = (points[i + toEnd] - points[i]) * ratio;
        const dy = (points[i + toEnd + 1] - points[i + 1]) * ratio;
        const length = Math.sqrt(dx * dx + dy * dy);
        if (Number.isNaN(length)) continue;
        const x = points[i] * ratio - region.x;
        const y = points[i + 1] * ratio - region.y;
        const [cos, sin] = length > 0 ? [dx / length, dy / length] : [1, 0];
        for (let corner = 0; corner < VERTICES_PER_CAPSULE; corner++) {
          const along = CORNER_ENDS[corner] ? length + reach : -reach;
          const across = CORNER_SIDES[corner] * reach;
          floats[used++] = x + along * cos - across * sin;
          floats[used++] = y + along * sin + across * cos;
          floats[used++] = along;
          floats[used++] = across;
          floats[used++] = length;
          floats[used++] = radius;
          words[used++] = colour;
        }
        if (used === floats.length) flush();
      }
    }
    flush();
  };
}
