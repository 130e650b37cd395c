import type { Interval } from '../../model/graphs/arrays.ts';

export interface Samples {
  x: Float64Array;
  y: Float64Array;
}

/** The indices of the least and the greatest value in a run, earlier one first. `from` twice if all are missing. */
export function extremes(y: Float64Array, from: number, to: number): [number, number] {
  let [least, most, atLeast, atMost] = [Infinity, -Infinity, from, from];
  for (let i = from; i < to; i++) {
    const value = y[i];
    if (value < least) {
      least = value;
      atLeast = i;
    }
    if (value > most) {
      most = value;
      atMost = i;
    }
  }
  return atLeast < atMost ? [atLeast, atMost] : [atMost, atLeast];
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
  /** Where the samples of the open span begin in the output. */
  #open = 0;
  #first: Interval | undefined;
  #last: Interval | undefined;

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
      if (!continues) [this.#span, this.#open] = [span, this.#x.length];
      const [a, b] = extremes(y, from, to);
      this.#keep(x[a], y[a]);
      if (b !== a) this.#keep(x[b], y[b]);
      if (continues) this.#thinOpenSpan();
    }
  }

  #keep(time: number, value: number): void {
    this.#x.push(time);
    this.#y.push(value);
  }

  #thinOpenSpan(): void {
    const [x, y] = [this.#x.splice(this.#open), Float64Array.from(this.#y.splice(this.#open))];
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
