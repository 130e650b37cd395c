import type REGL from 'regl';
import type { Rect } from '../figure/shapes.ts';

/** Where a part of a figure goes in the atlas. */
export interface Target {
  /** The part, in whole device pixels from the figure's top left corner. */
  region: Rect;
  /** Device pixels per CSS pixel. */
  ratio: number;
  /** Of the same size, measured from the atlas's bottom left corner. */
  viewport: Rect;
  /** WebGL reads pixels from the bottom row up, so what is to be read is drawn this way. */
  isUpsideDown: boolean;
}

/** Clip space per device pixel, to the right and downwards in the figure. */
export function toClip({ region, isUpsideDown }: Target): [x: number, y: number] {
  return [2 / region.width, (isUpsideDown ? 2 : -2) / region.height];
}

export const PREMULTIPLIED_BLEND: REGL.BlendingOptions = {
  enable: true,
  func: { src: 'one', dst: 'one minus src alpha' },
};

/** Four floats a texel. A texture that keeps its size keeps its memory. */
export function uploadFloats(
  texture: REGL.Texture2D,
  data: Float32Array,
  width: number,
  height: number,
): void {
  if (texture.type === 'float32' && texture.width === width && texture.height === height)
    texture.subimage({ data, width, height });
  else texture({ data, width, height, type: 'float' });
}
