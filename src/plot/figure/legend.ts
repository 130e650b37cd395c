import type { Mark } from '../scene.ts';
import { ellipsise, textWidth, type Measure } from '../text/measure.ts';
import { plain, type RichText } from '../text/richText.ts';
import type { Rect, Primitive } from './primitives.ts';
import type { FigureStyle } from './style.ts';

interface Entry {
  mark?: Mark;
  text: RichText;
  width: number;
}

/** A legend stands beside the plot and never over the data, so it takes room from the plot. */
export interface Legend {
  room: { top: number; right: number; bottom: number };
  /** `beside` is the plot with its colour bar, ticks and labels. */
  draw: (beside: Rect) => Primitive[];
}

const NO_LEGEND: Legend = { room: { top: 0, right: 0, bottom: 0 }, draw: () => [] };

function swatch(mark: Mark, x: number, y: number, length: number): Primitive[] {
  const { colour } = mark;
  const points = [x, y, x + length, y];
  if (mark.kind === 'map')
    return mark.style === 'single-color'
      ? [{ kind: 'path', points, colour, width: 2, dash: [] }]
      : [];
  if (mark.width === 0)
    return [
      { kind: 'dots', points: [x + length / 2, y], colour, width: Math.min(8, mark.markerSize) },
    ];
  const width = Math.min(3, mark.width);
  return [
    {
      kind: 'path',
      points,
      colour,
      width,
      dash: mark.dash.map((part) => (part * width) / mark.width),
    },
  ];
}

export function layOutLegend(
  marks: Mark[],
  style: FigureStyle,
  within: Rect,
  measure: Measure,
): Legend {
  const { legend, fontSize: size } = style;
  if (!legend || marks.length === 0) return NO_LEGEND;
  const vertical = legend.flow === 'vertical';
  const swatchLength = 1.6 * size;
  const textStart = 2 * size;
  const gap = size;
  const rowHeight = 1.45 * size;
  const maxWidth = vertical ? within.width / 3 : within.width;
  const maxRows = vertical ? Math.max(1, Math.floor(within.height / rowHeight)) : legend.maxRows;
  const entry = (name: RichText, mark?: Mark): Entry => {
    const text = ellipsise(name, size, maxWidth - textStart, measure);
    return { mark, text, width: textStart + textWidth(text, size, measure) };
  };
  const rowWidth = (row: Entry[]): number =>
    row.reduce((sum, { width }) => sum + width + gap, -gap);
  const fits = (row: Entry[], next: Entry): boolean =>
    row.length === 0 || (!vertical && rowWidth([...row, next]) <= maxWidth);

  const rows: Entry[][] = [[]];
  for (const [index, mark] of marks.entries()) {
    const next = entry(mark.name, mark);
    const row = rows[rows.length - 1];
    if (fits(row, next)) row.push(next);
    else if (rows.length < maxRows) rows.push([next]);
    else {
      let left = marks.length - index;
      const more = (): Entry => entry(plain(`+${left} more`));
      for (; !fits(row, more()); left++) row.pop();
      row.push(more());
      break;
    }
  }

  const width = Math.max(...rows.map(rowWidth));
  const height = rows.length * rowHeight;
  const atTop = legend.position === 'top-right';
  const rowsRoom = vertical ? 0 : height;
  return {
    room: {
      top: atTop ? rowsRoom : 0,
      bottom: atTop ? 0 : rowsRoom,
      right: vertical ? width + gap : 0,
    },
    draw: (beside) => {
      const right = beside.x + beside.width;
      const bottom = beside.y + beside.height;
      const top = atTop ? beside.y - rowsRoom : bottom - height + rowsRoom;
      return rows.flatMap((row, index) => {
        let x = vertical ? right + gap : Math.max(right, within.x + width) - rowWidth(row);
        const y = Math.round(top + (index + 0.5) * rowHeight);
        return row.flatMap(({ mark, text, width: advance }): Primitive[] => {
          const start = x;
          x += advance + gap;
          const label: Primitive = {
            kind: 'text',
            text,
            x: start + textStart,
            y,
            align: 'start',
            size,
            colour: style.foreground,
          };
          return [...(mark ? swatch(mark, start, y, swatchLength) : []), label];
        });
      });
    },
  };
}
