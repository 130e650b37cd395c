import { blendArrays } from '../run/controls.ts';

/** The recent past of some signals, which are linear between their samples and constant before the first. */
export class DelayLine {
  readonly #delay: number;
  readonly #samples: { time: number; values: Float64Array }[];

  /** @param delay The delay [s]. The first sample is at time 0. */
  constructor(delay: number, first: Float64Array) {
    this.#delay = delay;
    this.#samples = [{ time: 0, values: first }];
  }

  /** Adds the values of `dt` [s] after the last sample. */
  push(dt: number, values: Float64Array): void {
    const samples = this.#samples;
    const time = samples.at(-1)!.time + dt;
    samples.push({ time, values });
    while (samples.length > 1 && samples[1].time <= time - this.#delay) samples.shift();
  }

  /** What comes out of the line `ahead` [s] after the last sample, if the signals stay as they are. */
  output(ahead = 0): Float64Array {
    const samples = this.#samples;
    const time = samples.at(-1)!.time + ahead - this.#delay;
    const next = samples.findIndex((sample) => sample.time > time);
    if (next <= 0) return samples.at(next)!.values;
    const from = samples[next - 1];
    const to = samples[next];
    return blendArrays(from.values, to.values, (time - from.time) / (to.time - from.time));
  }
}
