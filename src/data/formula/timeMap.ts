/** Lays the frames of a profile side by side, as a window of a map over time. */
import type { ArraysQuery, Interval, Series, TimeMapArrays } from '../../model/graphs/arrays.ts';
import { clamp, tabulate } from '../../physics/numerics/vectors.ts';
import { invalidFormula } from '../errors.ts';
import { areSame, ascendingPart, profileAt } from './interpolate.ts';
import { blocksOf, seriesOf } from './values.ts';
import { perObject } from '../memo.ts';
import { framesAtOnce, spanOf, toFloat32, union } from '../graphs/arrays.ts';
import type { Frames } from '../graphs/frames.ts';
import { bisect } from '../graphs/order.ts';

const MAX_NODES = 2 ** 21;
const MAX_ROWS = 4097;

function* profilesOf(frames: Frames, from: number, to: number): Iterable<Series> {
  for (const block of blocksOf(from, to, framesAtOnce(frames)))
    for (const frame of frames.read(...block)) yield seriesOf(frame)[0];
}

/** Returns the profile's own coordinate or, if that moves, an even one that is twice as fine. */
const rowsOf = perObject((frames: Frames): Float64Array => {
  if (frames.fixedCoordinate) return frames.fixedCoordinate;
  let longest: Float64Array = new Float64Array();
  let range: Interval | null = null;
  let moves = false;
  for (const profile of profilesOf(frames, 0, frames.count())) {
    const { x } = ascendingPart(profile);
    moves ||= x.length > 0 && longest.length > 0 && !areSame(x, longest);
    range = union([range, spanOf(x)]);
    if (x.length > longest.length) longest = x.slice();
  }
  if (!moves || !range) return longest;
  const [first, last] = range;
  const count = Math.min(MAX_ROWS, 2 * longest.length - 1);
  return tabulate(count, (k) => first + ((last - first) * k) / (count - 1));
});

/** Keeps, in each row, the value that stands for several frames. */
class Column {
  readonly #least: Float64Array;
  readonly #greatest: Float64Array;
  readonly #sum: Float64Array;
  readonly #count: Float64Array;

  constructor(rows: number) {
    this.#least = new Float64Array(rows).fill(Infinity);
    this.#greatest = new Float64Array(rows).fill(-Infinity);
    this.#sum = new Float64Array(rows);
    this.#count = new Float64Array(rows);
  }

  add(values: Float64Array): void {
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      if (Number.isNaN(value)) continue;
      if (value < this.#least[row]) this.#least[row] = value;
      if (value > this.#greatest[row]) this.#greatest[row] = value;
      this.#sum[row] += value;
      this.#count[row]++;
    }
  }

  /** A peak or a dip of one frame stays visible. On a logarithmic scale, only a peak does. */
  value(row: number, isLog: boolean): number {
    if (this.#count[row] === 0) return NaN;
    const least = this.#least[row];
    const greatest = this.#greatest[row];
    if (isLog) return greatest > 0 ? Math.log10(greatest) : NaN;
    const mean = this.#sum[row] / this.#count[row];
    return greatest - mean >= mean - least ? greatest : least;
  }
}

export function timeMapArrays(
  frames: Frames,
  isLog: boolean,
  { x_min = -Infinity, x_max = Infinity, limit = Infinity }: ArraysQuery,
): Omit<TimeMapArrays, 'axes'> {
  const times = frames.times();
  const rows = rowsOf(frames);
  if (!times || times.length < 2 || rows.length < 2)
    throw invalidFormula('A map over time needs two times or more, with two points or more each.');
  const from = clamp(bisect(times, (time) => time >= x_min) - 1, 0, times.length - 2);
  const to = clamp(bisect(times, (time) => time > x_max) + 1, from + 2, times.length);
  const most = Math.max(2, Math.min(limit, Math.floor(MAX_NODES / rows.length)));
  const framesPerColumn = Math.ceil((to - from) / most);
  const columns = Math.ceil((to - from) / framesPerColumn);

  const values = new Float64Array(columns * rows.length);
  const centres = new Float64Array(columns);
  let column = new Column(rows.length);
  let index = from;
  for (const profile of profilesOf(frames, from, to)) {
    column.add(profileAt(profile, rows));
    const place = Math.floor((index - from) / framesPerColumn);
    const first = from + place * framesPerColumn;
    if (++index < to && index < first + framesPerColumn) continue;
    centres[place] = (times[first] + times[index - 1]) / 2;
    for (let row = 0; row < rows.length; row++)
      values[row * columns + place] = column.value(row, isLog);
    column = new Column(rows.length);
  }
  const map = toFloat32({ kind: 'map', r: centres, z: rows, values }) as TimeMapArrays['map'];
  return { kind: 'timeMap', timeRange: [times[0], times.at(-1)!], framesPerColumn, isLog, map };
}
