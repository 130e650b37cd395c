/** This is what the page asks for when it exports several cards as one figure. */
import type { ImageSettings } from '../../model/graphs/settings.ts';
import type { CardSpec } from '../card/request.ts';
import type { Size } from '../figure/figure.ts';
import { sizeProblem } from './image.ts';

export const FIGURE_FORMATS = ['pdf', 'svg', 'png'] as const;

/** A smaller panel would be all ticks and labels [em]. */
const MIN_PANEL_SIDE = 12;

export interface FigureRequest extends Size {
  /** The panels, row by row. */
  specs: CardSpec[];
  columns: number;
  format: (typeof FIGURE_FORMATS)[number];
  /** The number of a PNG's pixels in one of the figure's. */
  scale: number;
  /** The preset gives the style. Its size, scale and format are not used. */
  image: ImageSettings;
}

/** The letters run from a to z, and then from aa. */
export function letterOf(index: number): string {
  const last = String.fromCodePoint(97 + (index % 26));
  return index < 26 ? last : letterOf(Math.floor(index / 26) - 1) + last;
}

export function panelSize({ specs, columns, width, height, image }: FigureRequest): Size {
  const { left, right, top, bottom } = image.margin;
  return {
    width: Math.floor((width - left - right) / columns),
    height: Math.floor((height - top - bottom) / Math.ceil(specs.length / columns)),
  };
}

/** Gives the reason if this figure cannot be made. */
export function figureProblem(request: FigureRequest): string | undefined {
  if (request.specs.length === 0) return 'Choose at least one panel.';
  const { width, height } = panelSize(request);
  const least = Math.ceil(MIN_PANEL_SIDE * request.image.font.size);
  if (Math.min(width, height) < least)
    return `Each panel needs ${least} px a side at this font size. Make the figure larger, or choose fewer panels.`;
  return request.format === 'png' ? sizeProblem({ ...request, format: 'png' }) : undefined;
}
