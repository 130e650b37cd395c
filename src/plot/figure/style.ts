import type { GraphSettings, ImageSettings } from '../../model/graphs/settings.ts';
import type { Scheme } from '../colours.ts';

export type DashType = ImageSettings['grid']['dashType'];

/** The lengths of the dashes and gaps of each pattern, in line widths. */
export const DASHES: Record<DashType, number[]> = {
  solid: [],
  dash: [4, 3],
  dot: [0.5, 2.5],
  dashdot: [4, 2.5, 0.5, 2.5],
  longdash: [8, 3],
  longdashdot: [8, 2.5, 0.5, 2.5],
};

export interface FigureStyle {
  background: string;
  foreground: string;
  border: string;
  fontSize: number;
  margin: { top: number; right: number; bottom: number; left: number };
  /** The title's `height` is the room that it takes above the plot. */
  title?: { text: string; size: number; height: number };
  axisLabels: boolean;
  grid: { colour: string; vertical: boolean; horizontal: boolean; dash: DashType };
  legend?: {
    position: GraphSettings['legendPosition'];
    flow: GraphSettings['legendFlow'];
    maxRows: number;
  };
}

/** The background is that of a card. An opaque picture spares the compositor from blending it. */
export const SCREEN_COLOURS: Record<
  Scheme,
  Record<'background' | 'foreground' | 'border' | 'grid', string>
> = {
  light: { background: '#ffffff', foreground: '#343a40', border: '#adb5bd', grid: '#e9ecef' },
  dark: { background: '#1b1e29', foreground: '#c5c9d6', border: '#565d72', grid: '#2d3140' },
};

function legendOf(settings: GraphSettings, maxRows: number): FigureStyle['legend'] {
  return { position: settings.legendPosition, flow: settings.legendFlow, maxRows };
}

export function screenStyle(settings: GraphSettings, scheme: Scheme): FigureStyle {
  const { grid, ...colours } = SCREEN_COLOURS[scheme];
  return {
    ...colours,
    fontSize: 11,
    margin: { top: 4, right: 10, bottom: 6, left: 8 },
    axisLabels: settings.axesLabels,
    grid: {
      colour: grid,
      vertical: settings.plotGrid,
      horizontal: settings.plotGrid,
      dash: 'solid',
    },
    legend: settings.legend ? legendOf(settings, 6) : undefined,
  };
}

export function imageStyle(
  image: ImageSettings,
  settings: GraphSettings,
  title: string,
): FigureStyle {
  const { color, vertical, horizontal, dashType } = image.grid;
  return {
    background: image.background.color,
    foreground: image.font.color,
    border: image.font.color,
    fontSize: image.font.size,
    margin: image.margin,
    title: image.title.show
      ? { text: title, size: image.title.font.size, height: image.margin.titleTopBuffer }
      : undefined,
    axisLabels: true,
    grid: { colour: color, vertical, horizontal, dash: dashType },
    legend: image.legend.show ? legendOf(settings, 10) : undefined,
  };
}
