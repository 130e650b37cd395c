import { sum } from 'd3-array';
import { isOutline, type Mark, type Scene } from '../scene.ts';
import { ellipsise, textWidth, type Measure } from '../text/measure.ts';
import { plain, type RichText } from '../text/richText.ts';
import type { Rect, Primitive } from './primitives.ts';
import { shortNames } from './shortNames.ts';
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

/** Rows above or below the plot take at most this share of the figure's height. */
const MAX_HEIGHT_SHARE = 0.3;

const NO_LEGEND: Legend = { room: { top: 0, right: 0, bottom: 0 }, draw: () => [] };

export const legendMarks = ({ marks }: Scene): Mark[] => marks.filter((mark) => !isOutline(mark));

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
  // A long dash would fill the swatch and pass for a solid line.
  const shrink = Math.min(width / mark.width, (0.65 * length) / sum(mark.dash));
  return [
    {
      kind: 'path',
      points,
      colour,
      width,
      dash: mark.dash.map((part) => part * shrink),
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
  const rowsIn = (share: number): number =>
    Math.max(1, Math.floor((share * within.height) / rowHeight));
  const entry = (name: RichText, mark?: Mark): Entry => {
    const text = ellipsise(name, size, maxWidth - textStart, measure);
    return { mark, text, width: textStart + textWidth(text, size, measure) };
  };
  const rowWidth = (row: Entry[]): number => sum(row, ({ width }) => width + gap) - gap;

  function inRows(entries: Entry[], maxRows: number, rowLength: number): Entry[][] {
    const fits = (row: Entry[], next: Entry): boolean =>
      row.length === 0 || (row.length < rowLength && rowWidth([...row, next]) <= maxWidth);
    const filled: Entry[][] = [[]];
    for (const [index, next] of entries.entries()) {
      const row = filled[filled.length - 1];
      if (fits(row, next)) row.push(next);
      else if (filled.length < maxRows) filled.push([next]);
      else {
        let left = entries.length - index;
        const more = (): Entry => entry(plain(`+${left} more`));
        while (!fits(row, more())) if (row.pop()!.mark) left++;
        row.push(more());
        break;
      }
    }
    return filled;
  }

  const maxRows = vertical ? rowsIn(1) : Math.min(legend.maxRows, rowsIn(MAX_HEIGHT_SHARE));
  const whole = marks.map((mark) => entry(mark.name, mark));
  let rows = inRows(whole, maxRows, vertical ? 1 : Infinity);
  const isCrowded =
    !rows.flat().includes(whole[whole.length - 1]) || (!vertical && rows.length > 2);
  if (isCrowded) {
    const { pattern, names } = shortNames(marks.map(({ name }) => name));
    const entries = names.map((name, i) => entry(name, marks[i]));
    rows = inRows([...(pattern ? [entry(pattern)] : []), ...entries], maxRows, Infinity);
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
        let x = vertical
          ? right + gap
          : Math.max(right, within.x + width) - (isCrowded ? width : rowWidth(row));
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
