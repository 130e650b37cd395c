import { rgb } from 'd3-color';
import { scaleLinear } from 'd3-scale';
import { interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';
import type { GraphSettings } from '../model/graphs/settings.ts';

export type ColourScale = GraphSettings['colorScale'];
export type Scheme = 'light' | 'dark';

const SCALES: Record<ColourScale, (fraction: number) => string> = {
  jet: scaleLinear<string>(
    [0, 0.125, 0.375, 0.625, 0.875, 1],
    ['#000080', '#0000ff', '#00ffff', '#ffff00', '#ff0000', '#800000'],
  ),
  viridis: interpolateViridis,
  diverging: (fraction) => interpolateRdBu(1 - fraction),
};

export function scaleColour(scale: ColourScale, fraction: number): string {
  return rgb(SCALES[scale](fraction)).formatHex();
}

export function bandColours(scale: ColourScale, count: number): string[] {
  return Array.from({ length: count }, (_, band) => scaleColour(scale, (band + 0.5) / count));
}

/**
 * These are Okabe and Ito's colours, which stay apart under the common colour-vision deficiencies.
 */
const SERIES_COLOURS: Record<Scheme, string[]> = {
  light: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#333333'],
  dark: ['#56b4e9', '#e69f00', '#009e73', '#cc79a7', '#f0e442', '#d55e00', '#dddddd'],
};

export const SERIES_COLOUR_COUNT = SERIES_COLOURS.light.length;

export function seriesColour(index: number, scheme: Scheme): string {
  const colours = SERIES_COLOURS[scheme];
  return colours[index % colours.length];
}

/** A colour's red, green, blue and opacity, each from 0 to 255. */
export function colourBytes(colour: string): [number, number, number, number] {
  const { r, g, b, opacity } = rgb(colour);
  return opacity === 0 ? [0, 0, 0, 0] : [r, g, b, Math.round(opacity * 255)];
}
