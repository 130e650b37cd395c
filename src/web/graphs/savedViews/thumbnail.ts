import type { CardSpec } from '../../../plot/card/request.ts';
import { plotWorker } from '../../plots/worker.ts';
import { defaultImagePreset } from '../settings.ts';

const MAX_PANELS = 4;
const FIGURE = { width: 768, height: 432 };
const SCALE = 0.75;
const MARGIN = 12;
const JPEG_QUALITY = 0.8;

/** Draws the first cards as one small figure, and returns it as a JPEG in base64. */
export async function thumbnailOf(all: CardSpec[]): Promise<string> {
  const specs = all.slice(0, MAX_PANELS).map((spec) => ({ ...spec, playing: false }));
  const { state } = defaultImagePreset('thumbnail');
  const margin = { ...state.margin, left: MARGIN, right: MARGIN, top: MARGIN, bottom: 0 };
  const figure = await plotWorker().figure({
    ...FIGURE,
    specs,
    columns: Math.min(specs.length, 2),
    format: 'png',
    scale: SCALE,
    image: { ...state, margin, legend: { show: false } },
  });
  const picture = await createImageBitmap(figure);
  const canvas = document.createElement('canvas');
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.getContext('2d')!.drawImage(picture, 0, 0);
  picture.close();
  return canvas.toDataURL('image/jpeg', JPEG_QUALITY).split(',')[1];
}
