import type { Interval } from '../../model/graphs/arrays.ts';

type Sample = [time: number, value: number];

export interface Samples {
  x: Float64Array;
  y: Float64Array;
}

/**
 * Returns the indices of the least and the greatest value in a range, with the earlier one first.
 * If all the values are missing, both are `from`.
 */
export function extremes(y: Float64Array, from: number, to: number): [number, number] {
  let min = Infinity;
  let max = -Infinity;
  let minIndex = from;
  let maxIndex = from;
  for (let i = from; i < to; i++) {
    const value = y[i];
    if (value < min) {
      min = value;
      minIndex = i;
    }
    if (value > max) {
      max = value;
      maxIndex = i;
    }
  }
  return minIndex < maxIndex ? [minIndex, maxIndex] : [maxIndex, minIndex];
}

/**
 * Keeps the first and last sample, and the least and the greatest in each of equal spans of time,
 * so that a one-sample spike survives. A span with only missing values keeps one, as a gap.
 */
export class Decimator {
  readonly #limit: number;
  readonly #start: number;
  readonly #spans: number;
  readonly #spansPerSecond: number;
  readonly #x: number[] = [];
  readonly #y: number[] = [];
  #span = -1;
  /** The index in the output at which the samples of the current span begin. */
  #spanStart = 0;
  #first: Sample | undefined;
  #last: Sample | undefined;

  constructor([start, end]: Interval, limit: number) {
    this.#limit = limit;
    this.#start = start;
    this.#spans = Math.max(1, Math.floor((limit - 2) / 2));
    this.#spansPerSecond = end > start ? this.#spans / (end - start) : 0;
  }

  #spanOf(time: number): number {
    const span = Math.floor((time - this.#start) * this.#spansPerSecond);
    return Math.max(0, Math.min(this.#spans - 1, span));
  }

  /** Takes the next samples, in ascending time. */
  add({ x, y }: Samples): void {
    if (x.length === 0) return;
    this.#first ??= [x[0], y[0]];
    this.#last = [x[x.length - 1], y[x.length - 1]];
    for (let from = 0, to = 1; from < x.length; from = to++) {
      const span = this.#spanOf(x[from]);
      while (to < x.length && this.#spanOf(x[to]) === span) to++;
      const continues = span === this.#span;
      if (!continues) {
        this.#span = span;
        this.#spanStart = this.#x.length;
      }
      const [a, b] = extremes(y, from, to);
      this.#keep(x[a], y[a]);
      if (b !== a) this.#keep(x[b], y[b]);
      if (continues) this.#thinCurrentSpan();
    }
  }

  #keep(time: number, value: number): void {
    this.#x.push(time);
    this.#y.push(value);
  }

  #thinCurrentSpan(): void {
    const x = this.#x.splice(this.#spanStart);
    const y = Float64Array.from(this.#y.splice(this.#spanStart));
    for (const i of new Set(extremes(y, 0, y.length))) this.#keep(x[i], y[i]);
  }

  finish(): Samples {
    if (this.#limit >= 4 && this.#first && this.#last) {
      if (this.#first[0] < this.#x[0]) {
        this.#x.unshift(this.#first[0]);
        this.#y.unshift(this.#first[1]);
      }
      if (this.#last[0] > this.#x[this.#x.length - 1]) this.#keep(...this.#last);
    }
    const take = (values: number[]): Float64Array => new Float64Array(values).slice(0, this.#limit);
    return { x: take(this.#x), y: take(this.#y) };
  }
}
