/** Lays out one panel of a wall. Its margins do not depend on its labels, so that all panels line up. */
import { layOutColourBar } from '../figure/colourBar.ts';
import { figureIn, tickCount, type Figure, type Size } from '../figure/figure.ts';
import { layOutLegend, legendMarks } from '../figure/legend.ts';
import type { Primitive, Rect } from '../figure/primitives.ts';
import type { FigureStyle } from '../figure/style.ts';
import type { Scene } from '../scene.ts';
import { ellipsise, textWidth, type Measure } from '../text/measure.ts';
import { plain } from '../text/richText.ts';
import type { PanelPlan } from './arrange.ts';
import { colourStrip } from './colourStrip.ts';
import { PART_SIZES, sizeWithout } from './grid.ts';
import { colouredMark } from './ranges.ts';

const GAP = 4;
const LINE_HEIGHT = 16;
/** The last label of a horizontal axis may stand out this far beyond the plot [px]. */
const LABEL_OVERHANG = 12;
/** The first and the last label of a vertical axis stand out this far [px]. */
const HALF_LINE = 5;
/** A narrower panel has a strip of colours in place of a bar of its own [px]. */
const MIN_WIDTH_FOR_BAR = 340;

export function layOutPanel(
  scene: Scene,
  plan: PanelPlan,
  style: FigureStyle,
  size: Size,
  measure: Measure,
): Figure {
  const { shared, draws, reserves } = plan;
  const ownsBar = reserves.colourBar && sizeWithout(draws, size).width >= MIN_WIDTH_FOR_BAR;
  const ownsStrip = reserves.colourBar && !ownsBar;
  const hasX = draws.x || !shared.x;
  const hasY = draws.y || !shared.y;
  const hasBar = draws.colourBar || ownsBar;
  const left = GAP + (hasY ? PART_SIZES.y : 0);
  const right = (shared.y ? GAP : LABEL_OVERHANG) + (hasBar ? PART_SIZES.colourBar : 0);
  const lineCount = 1 + Number(reserves.legend) + Number(ownsStrip);
  const top = GAP + LINE_HEIGHT * lineCount + (reserves.legend ? HALF_LINE : 0);
  const room: Rect = {
    x: left,
    y: top,
    width: size.width - left - right,
    height: size.height - top - HALF_LINE - (hasX ? PART_SIZES.x : 0),
  };
  const rowCount = tickCount(room.height, 3, style);
  const mark = colouredMark(scene);

  function colourBar(plot: Rect): Primitive[] {
    if (!hasBar || !mark) return [];
    // A shared bar is needed by the other panels even while this one has no data.
    const marks = [{ ...mark, isBlank: mark.isBlank && !draws.colourBar }];
    const barScene = { ...scene, marks, value: plan.value ?? scene.value };
    return layOutColourBar(barScene, style, rowCount, measure)?.draw(plot) ?? [];
  }

  function heading(plot: Rect): Primitive[] {
    const start = shared.y ? left : GAP;
    const end = size.width - GAP - (draws.colourBar ? PART_SIZES.colourBar : 0);
    const line = (index: number): Rect => ({
      x: start,
      y: plot.y - top + GAP / 2 + index * LINE_HEIGHT,
      width: end - start,
      height: LINE_HEIGHT,
    });
    const fits = textWidth(plain(plan.caption), style.fontSize, measure) <= end - start;
    const text = ellipsise(
      plain(fits ? plan.caption : plan.shortCaption),
      style.fontSize,
      end - start,
      measure,
    );
    const half = textWidth(text, style.fontSize, measure) / 2;
    const caption: Primitive = {
      kind: 'text',
      text,
      x: Math.min(Math.max(plot.x + plot.width / 2, start + half), end - half),
      y: line(0).y + LINE_HEIGHT / 2,
      align: 'middle',
      size: style.fontSize,
      colour: style.foreground,
    };
    const marks = legendMarks(scene);
    const legend =
      style.legend && ({ position: 'top-right', flow: 'horizontal', maxRows: 1 } as const);
    const stripLine = line(1 + Number(reserves.legend));
    return [
      caption,
      ...layOutLegend(marks.length > 1 ? marks : [], { ...style, legend }, line(1), measure).draw({
        ...plot,
        y: line(2).y,
      }),
      ...(ownsStrip && mark && !mark.isBlank
        ? colourStrip(mark, scene.value!, stripLine, style, measure)
        : []),
    ];
  }

  return figureIn(scene, style, size, {
    room,
    rowCount,
    yAxisWidth: hasY ? PART_SIZES.y : 0,
    hasXAxis: hasX,
    isCrowded: shared.y,
    around: (plot) => [...colourBar(plot), ...heading(plot)],
  });
}
