/** Draws the plasma boundary, the limiter and the vessel over a map in R and Z. */
import { SCREEN_COLOURS } from '../figure/style.ts';
import type { LineMark, MapMark } from '../scene.ts';
import { plain } from '../text/richText.ts';
import type { Layer } from './layer.ts';
import type { CardSpec } from './request.ts';

const WIDTH = 1.5;
/** A line over filled colours has a rim this wide, so that it shows on every one of them [px]. */
const RIM = 1;

export function outlineMarks({ outlines = [] }: Layer, map: MapMark, spec: CardSpec): LineMark[] {
  return outlines.flatMap(({ part, series }) => {
    const isBoundary = part === 'boundary';
    const stroke = (colour: string, width: number): LineMark[] =>
      series.map((each) => ({
        kind: 'line',
        name: plain(part),
        series: each,
        isOutline: true,
        sorted: false,
        colour,
        width,
        dash: [],
        markerSize: 0,
        markerLimit: 0,
      }));
    if (map.style === 'filled') {
      const [rim, core] = isBoundary ? ['#000000', '#ffffff'] : ['#ffffff', '#000000'];
      return [...stroke(rim, WIDTH + 2 * RIM), ...stroke(core, WIDTH)];
    }
    const isOfFile = isBoundary && map.style === 'single-color';
    return stroke(isOfFile ? map.colour : SCREEN_COLOURS[spec.scheme].foreground, 2 * WIDTH);
  });
}
