import { bandColours, scaleColour } from '../colours.ts';
import { isFilled, type MapMark } from '../scene.ts';

/** The width of an isoline in each style, in CSS pixels. */
export const ISOLINE_WIDTH: Record<MapMark['style'], number> = {
  filled: 0.8,
  heat: 0,
  contour: 1.4,
  'single-color': 1.1,
};

/** The colour of each band: its fill, or else that of the isoline at its lower edge. */
export function paletteOf(mark: MapMark): string[] {
  const { style, scale, colour } = mark;
  const { count } = mark.levels;
  if (isFilled(mark)) return bandColours(scale, count);
  return Array.from({ length: count }, (_, level) =>
    style === 'contour' ? scaleColour(scale, level / count) : colour,
  );
}
