import type REGL from 'regl';
import type { Rect } from '../figure/primitives.ts';

/** A target says where a part of a figure goes in the atlas. */
export interface Target {
  /** The part of the figure, in whole device pixels from its top left corner. */
  region: Rect;
  /** The number of device pixels in one CSS pixel. */
  ratio: number;
  /** The part's place in the atlas, measured from the atlas's bottom left corner. */
  viewport: Rect;
  /** WebGL reads pixels from the bottom row up, so what is to be read back is drawn upside down. */
  isUpsideDown: boolean;
}

/** The size of a device pixel in clip space, to the right and downwards in the figure. */
export function toClip({ region, isUpsideDown }: Target): [x: number, y: number] {
  return [2 / region.width, (isUpsideDown ? 2 : -2) / region.height];
}

export const PREMULTIPLIED_BLEND: REGL.BlendingOptions = {
  enable: true,
  func: { src: 'one', dst: 'one minus src alpha' },
};

/** Uploads four floats for each texel. A texture that keeps its size keeps its memory. */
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
