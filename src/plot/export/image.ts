/** Restyles a card for an exported image. */
import type { ImageSettings } from '../../model/graphs/settings.ts';
import type { CardSpec } from '../card/request.ts';
import { isOutline, type Mark, type Quantity, type Scene } from '../scene.ts';
import { tex } from '../text/richText.ts';

/** These limits are what browsers can hold in one canvas and encode in every format. */
export const MAX_RASTER_SIDE = 16_000;
export const MAX_RASTER_PIXELS = 100e6;

/**
 * These texts apply to one export alone. One that is empty or left out stays as it is on the card.
 */
export interface ImageTexts {
  title?: string;
  x?: string;
  y?: string;
  value?: string;
  series?: Record<number, string>;
  /** The word "assumed" is left out of the units. */
  trustsUnits?: boolean;
}

export interface ImageDefaults extends Pick<ImageTexts, 'title' | 'x' | 'y' | 'value'> {
  hasAssumedUnit: boolean;
  series: { name: string; colour: string }[];
}

export interface ImageRequest {
  spec: CardSpec;
  image: ImageSettings;
  texts: ImageTexts;
}

/** Gives the reason if a raster image of this size cannot be made. */
export function sizeProblem({
  format,
  width,
  height,
  scale,
}: Pick<ImageSettings, 'format' | 'width' | 'height' | 'scale'>): string | undefined {
  const across = Math.round(width * scale);
  const down = Math.round(height * scale);
  if (
    format === 'svg' ||
    (Math.max(across, down) <= MAX_RASTER_SIDE && across * down <= MAX_RASTER_PIXELS)
  )
    return undefined;
  return `${across} × ${down} px is too large for a raster image, which can have ${MAX_RASTER_SIDE} px a side and ${MAX_RASTER_PIXELS / 1e6} megapixels in all. Lower the size or the scale, or choose SVG.`;
}

function restyledMark(mark: Mark, index: number, { image, texts }: ImageRequest): Mark {
  const {
    color = mark.colour,
    lineDrawMode,
    markerSize,
  } = { ...image.series, ...image.series.overrides[index] };
  const typed = texts.series?.[index];
  const named = { ...mark, colour: color, name: typed ? tex(typed) : mark.name };
  if (named.kind === 'map') return named;
  // Lone points have no line to draw.
  if (named.markerLimit === Infinity)
    return { ...named, markerSize: Math.max(named.markerSize, markerSize) };
  return {
    ...named,
    width: lineDrawMode === 'markers' ? 0 : named.width,
    markerSize: lineDrawMode === 'lines' ? 0 : markerSize,
    markerLimit: Infinity,
  };
}

export function restyled(scene: Scene, request: ImageRequest): Scene {
  const { texts } = request;
  const relabelled = <Part extends Quantity>(part: Part, label?: string): Part => ({
    ...part,
    label: label || part.label,
    assumed: part.assumed && !texts.trustsUnits,
  });
  return {
    ...scene,
    x: relabelled(scene.x, texts.x),
    y: relabelled(scene.y, texts.y),
    value: scene.value && relabelled(scene.value, texts.value),
    marks: scene.marks.map((mark, index) =>
      isOutline(mark) ? mark : restyledMark(mark, index, request),
    ),
  };
}
