import type { Interval } from '../../model/graphs/arrays.ts';
import { ticksOf } from '../axis/ticks.ts';
import { bandColours } from '../colours.ts';
import { shownValue, type MapMark, type Scene } from '../scene.ts';
import type { Measure } from '../text/measure.ts';
import { sideAxis, sideAxisWidth } from './axes.ts';
import { outline, type Rect, type Primitive } from './primitives.ts';
import type { FigureStyle } from './style.ts';

export interface ColourBar {
  width: number;
  draw: (plot: Rect) => Primitive[];
}

export function layOutColourBar(
  scene: Scene,
  style: FigureStyle,
  tickCount: number,
  measure: Measure,
): ColourBar | undefined {
  const mark = scene.marks.find(
    (each): each is MapMark =>
      each.kind === 'map' && each.style !== 'single-color' && !each.isBlank,
  );
  if (!mark || !scene.value) return undefined;
  const { value } = scene;
  const { count } = mark.levels;
  const range = mark.levels.range.map((end) => shownValue(value, end)) as Interval;
  const log = !!value.log;
  const ticks = ticksOf({ ...value, range, log }, tickCount);
  const thickness = Math.round(style.fontSize);
  const axisWidth = sideAxisWidth(ticks, style, measure);
  return {
    width: 2 * thickness + axisWidth,
    draw: (plot) => {
      const bar = { ...plot, x: plot.x + plot.width + thickness, width: thickness };
      // Each band reaches the top, under the later ones, so that no seam shows between them.
      const bands = bandColours(mark.scale, count).map((colour, band): Primitive => ({
        kind: 'rect',
        colour,
        rect: { ...bar, height: bar.height * (1 - band / count) },
      }));
      const axis = sideAxis(
        ticks,
        { range, pixels: [bar.y + bar.height, bar.y], log },
        bar,
        axisWidth,
        style,
      );
      return [...bands, outline(bar, style.border), ...axis];
    },
  };
}
