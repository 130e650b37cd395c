/** Reads the first line of a G-EQDSK, which has a free title and then the size of the grid. */
import type { Stamp } from './slice.ts';

/** The number of points along R, which is also the length of the profiles, and along Z. */
export interface GridSize {
  nw: number;
  nh: number;
}

const MIN_GRID_POINTS = 3;
/** EFIT writes the title in this many columns, and then three integers of four columns each. */
const TITLE_COLUMNS = 48;

/** Lists the sizes that the line may mean, the likeliest first. The body of the file decides. */
export function sizesIn(line: string): GridSize[] {
  const runs = line.match(/(?<![^\s,])\d+(?:[\s,]+\d+)+(?![^\s,])/g) ?? [];
  const free = runs.toReversed().flatMap((run) => {
    const words = run.split(/[\s,]+/);
    // Some codes add an integer after the sizes. The one before them has a single digit.
    return words.at(-3)?.[1] ? [words.slice(-2), words.slice(-3, -1)] : [words.slice(-2)];
  });
  // Sizes of four digits fill their columns, and touch.
  const inColumns = [line.slice(TITLE_COLUMNS + 4, TITLE_COLUMNS + 12), line.trimEnd().slice(-8)]
    .filter((columns) => /^( {0,3}\d+){1,2}$/.test(columns))
    .map((columns) => [columns.slice(0, 4), columns.slice(4)]);
  return [...free.slice(0, 4), ...inColumns]
    .map(([nw, nh]) => ({ nw: Number(nw), nh: Number(nh) }))
    .filter(({ nw, nh }) => nw >= MIN_GRID_POINTS && nh >= MIN_GRID_POINTS);
}

const NUMBER = String.raw`((?:(?<![\w-])-)?\d+(?:\.\d*)?(?:e[+-]?\d+)?)`;
const TIME_WITH_UNIT = new RegExp(
  String.raw`(?<![\d.]|#\s*|\de[+-]?)${NUMBER}\s?(ms|msec|s|sec)(?![a-z])`,
  'i',
);
const TIME_WITHOUT_UNIT = new RegExp(String.raw`\bt(?:ime)?\s*([=~:])\s*${NUMBER}`, 'i');
/** A larger time without a unit is as likely to be in ms. */
const MAX_ASSUMED_SECONDS = 100;

function timeIn(title: string): Stamp {
  const [, value, unit] = TIME_WITH_UNIT.exec(title) ?? [];
  if (unit && /^m/i.test(unit)) return { time: Number(value) / 1000 };
  // A whole number before an `s` can be part of a name.
  if (unit && (value.includes('.') || TIME_WITHOUT_UNIT.test(title)))
    return { time: Number(value) };
  const [, sign, bare] = TIME_WITHOUT_UNIT.exec(title) ?? [];
  const time = Number(bare);
  // TRANSP writes `t~` and seconds.
  if (sign === '~') return { time };
  return bare?.includes('.') && Math.abs(time) < MAX_ASSUMED_SECONDS
    ? { time, isTimeAssumed: true }
    : {};
}

/** Writers that know no shot give it the number 0. */
export function stampIn(title: string): Stamp {
  const shot = Number(/(?:#|\bshot\b[\s=:#]*)\s*(\d+)(?![\d.]|ms)/i.exec(title)?.[1]) || undefined;
  return { shot, ...timeIn(title), ...(/^\s*SEPARATRIX\b/.test(title) && { isTimeMeant: true }) };
}

/** CHEASE and the tools of TCV name their convention, as in `COCOS=02`. */
export function cocosIn(title: string): number | undefined {
  const cocos = /COCOS(?:\s*[=:]\s*|[ _-]?)0?(1?[1-8])(?!\d)/i.exec(title)?.[1];
  return cocos ? Number(cocos) : undefined;
}
