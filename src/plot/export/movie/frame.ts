/** Lays out a frame of a movie as the wall is laid out, whose margins do not move as labels change. */
import { median, pairs } from 'd3-array';
import { kindOf } from '../../../model/graphs/kinds.ts';
import { pixelMapper } from '../../axis/scale.ts';
import { formatTime } from '../../card/layer.ts';
import type { Size } from '../../figure/figure.ts';
import { hairlines, type Primitive } from '../../figure/primitives.ts';
import { SCREEN_COLOURS, screenStyle } from '../../figure/style.ts';
import { ellipsise, textWidth, type Measure } from '../../text/measure.ts';
import { plain, tex, type RichText } from '../../text/richText.ts';
import { arrangePanels, type PanelContent } from '../../wall/arrange.ts';
import { cellOf } from '../../wall/grid.ts';
import { layOutPanel } from '../../wall/panelFigure.ts';
import type { Sheet } from '../sheet.ts';
import type { MoviePicture } from './request.ts';

const HEADER = { height: 26, fontSize: 14 };
const MARGIN = 10;
/** Text is enlarged for as long as the frame and each panel keep this size at the screen's font size [px]. */
const MIN_FRAME = { width: 480, height: 480 };
const MIN_PANEL = { width: 240, height: 260 };
const MAX_DECIMALS = 12;

/** The number of the movie's pixels in one of the layout's. */
export function magnification({ specs, columns, width, height }: MoviePicture): number {
  const rows = Math.ceil(specs.length / columns);
  const across = width / Math.max(MIN_FRAME.width, columns * MIN_PANEL.width);
  const down = height / Math.max(MIN_FRAME.height, rows * MIN_PANEL.height);
  // Quarters keep hairlines on whole pixels more often.
  return Math.max(1, Math.floor(4 * Math.min(across, down)) / 4);
}

/** Makes the function that writes a frame's time. Seconds keep their number of decimals throughout. */
export function clockOf(times: Float64Array, unit: string): (time: number) => RichText {
  if (unit !== 's')
    return (time) => plain(formatTime(time, { axes: { time: { unit, assumed: false } } }));
  const step = median(pairs(times, (a, b) => b - a).filter((gap) => gap > 0)) ?? 1;
  const decimals = Math.min(Math.max(Math.ceil(-Math.log10(step)) + 1, 3), MAX_DECIMALS);
  return (time) => tex(`$t$ = ${time.toFixed(decimals).replace('-', '−')} s`);
}

/** Names the graph and the file that all panels have in common, unless their captions do. */
function subjectOf(contents: PanelContent[]): string {
  const graphs = contents.map(({ spec }) => spec.graph.name);
  const files = contents.flatMap(({ comparison }) =>
    comparison.layers.map(({ file }) => file.fileName),
  );
  const { title } = contents[0].spec.panel!;
  return [graphs, files]
    .flatMap((names) => (new Set(names).size === 1 && !title.includes(names[0]) ? names[0] : []))
    .join(' · ');
}

function header(clock: RichText, subject: string, width: number, measure: Measure): Primitive[] {
  const size = HEADER.fontSize;
  const colour = SCREEN_COLOURS.light.foreground;
  const line = { kind: 'text', y: MARGIN + size / 2, size, colour } as const;
  const room = width - 2 * MARGIN - Math.max(width / 4, textWidth(clock, size, measure) + size);
  const text = ellipsise(plain(subject), size, room, measure);
  return [
    { ...line, text: clock, x: MARGIN, align: 'start' },
    { ...line, text, x: width - MARGIN, align: 'end' },
  ];
}

function timeCursor({ figure, x, y }: Sheet['panels'][number], time: number): Primitive[] {
  const { rect, x: scale } = figure.area;
  if (time < scale.range[0] || time > scale.range[1]) return [];
  const at = x + pixelMapper(scale)(time);
  const top = y + rect.y;
  return [hairlines([at, top, at, top + rect.height], SCREEN_COLOURS.light.foreground)];
}

export function layOutFrame(
  contents: PanelContent[],
  moment: { time: number; unit: string; clock: RichText },
  { width, height }: Size,
  measure: Measure,
): Sheet {
  const top = MARGIN / 2 + HEADER.height;
  const wall = { width: width - 2 * MARGIN, height: height - top - MARGIN };
  const panels = arrangePanels(contents).map(({ scene, plan }, index) => {
    const { panel, settings } = contents[index].spec;
    const cell = cellOf(panel!, plan!.shared, wall);
    const figure = layOutPanel(scene, plan!, screenStyle(settings, 'light'), cell, measure);
    return { figure, x: MARGIN + cell.x, y: top + cell.y };
  });
  const traces = panels.filter(
    ({ figure }, index) =>
      !kindOf(contents[index].spec.graph).hasFrames && figure.scene.x.unit === moment.unit,
  );
  const overlay = [
    ...header(moment.clock, subjectOf(contents), width, measure),
    ...traces.flatMap((panel) => timeCursor(panel, moment.time)),
  ];
  return { width, height, background: SCREEN_COLOURS.light.background, panels, overlay };
}
