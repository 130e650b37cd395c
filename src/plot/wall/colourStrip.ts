import { formatQuantity } from '../axis/quantity.ts';
import { bandColours } from '../colours.ts';
import type { Primitive, Rect } from '../figure/primitives.ts';
import type { FigureStyle } from '../figure/style.ts';
import { shownValue, type MapMark, type MapQuantity } from '../scene.ts';
import { textWidth, type Measure } from '../text/measure.ts';
import { plain } from '../text/richText.ts';

const THICKNESS = 6;
const GAP = 4;
const MIN_LENGTH = 20;
const MAX_LENGTH = 120;
/** This much of the row stays free, so that the limits of neighbouring strips do not run together. */
const CLEARANCE = 24;

/** A small panel has no room for a colour bar, so it shows its colours in one line, between their limits. */
export function colourStrip(
  { levels, scale }: MapMark,
  quantity: MapQuantity,
  row: Rect,
  style: FigureStyle,
  measure: Measure,
): Primitive[] {
  const size = style.fontSize - 1;
  const { unit, assumed, log } = quantity;
  const [min, max] = levels.range.map((end) =>
    log ? Number(shownValue(quantity, end).toPrecision(2)) : end,
  );
  const [from, to] = [min, max].map((end) => formatQuantity(end, unit, (max - min) / 10));
  // The unit is written once if both limits have the same, and a question mark says that it is assumed.
  const unitOf = (text: string): string => text.split(' ').slice(1).join(' ');
  const start = min === 0 || unitOf(from) === unitOf(to) ? from.split(' ')[0] : from;
  const texts = [plain(start), plain(assumed && unitOf(to) ? `${to}?` : to)];
  const [before, after] = texts.map((text) => Math.ceil(textWidth(text, size, measure)) + GAP);
  const length = Math.min(Math.max(row.width - before - after - CLEARANCE, MIN_LENGTH), MAX_LENGTH);
  const x = Math.round(row.x + before + Math.max(0, row.width - before - after - length) / 2);
  const y = Math.round(row.y + row.height / 2);
  const label = { kind: 'text', y, size, colour: style.foreground } as const;
  return [
    // Each band reaches the end, under the later ones, so that no seam shows between them.
    ...bandColours(scale, levels.count).map((colour, band): Primitive => {
      const start = (length * band) / levels.count;
      const rect = { x: x + start, y: y - THICKNESS / 2, width: length - start, height: THICKNESS };
      return { kind: 'rect', colour, rect };
    }),
    { ...label, text: texts[0], x: x - GAP, align: 'end' },
    { ...label, text: texts[1], x: x + length + GAP, align: 'start' },
  ];
}
