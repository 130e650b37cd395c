/** One-sided power spectral densities of a trace's segments, and their mean by Welch's method. */
import FFT from 'fft.js';
import type { Segments } from '../../model/formula/term.ts';
import { usualWindow } from '../../model/formula/traceFunctions.ts';
import { addScaled, dot, scaled, tabulate } from '../../physics/numerics/vectors.ts';
import { invalidFormula } from '../errors.ts';
import { cached } from '../graphs/cache.ts';
import type { Frames } from '../graphs/frames.ts';
import { formatCount, MAX_FRAMES } from '../limits.ts';
import { samplingRate, spanOfTimes } from './timeBases.ts';
import { blocksOf, checkHeld, SAMPLES_PER_BLOCK, type Signal } from './values.ts';

/** A taper is a₀ − a₁ cos θ + a₂ cos 2θ, where θ goes once round in a window. */
const COSINE_TERMS: Record<Segments['taper'], number[]> = {
  hann: [0.5, 0.5, 0],
  hamming: [0.54, 0.46, 0],
  blackman: [0.42, 0.5, 0.08],
  boxcar: [1, 0, 0],
};

class Periodograms {
  readonly count: number;
  readonly frequencies: Float64Array;
  readonly #signal: Signal;
  readonly #rate: number;
  readonly #hop: number;
  readonly #taper: Float64Array;
  readonly #fft: FFT;

  constructor(signal: Signal, segments: Segments, text: string) {
    const { length } = signal.times;
    const { window = usualWindow(length), overlap, taper } = segments;
    if (length < window) {
      throw invalidFormula(
        `${text} has ${length} samples, which is less than a window of ${window}.`,
      );
    }
    this.#signal = signal;
    this.#rate = samplingRate(signal, text);
    this.#hop = window - Math.floor(window * overlap);
    const [a0, a1, a2] = COSINE_TERMS[taper];
    this.#taper = tabulate(window, (i) => {
      const angle = (2 * Math.PI * i) / window;
      return a0 - a1 * Math.cos(angle) + a2 * Math.cos(2 * angle);
    });
    this.#fft = new FFT(window);
    this.count = Math.floor((length - window) / this.#hop) + 1;
    this.frequencies = tabulate(window / 2 + 1, (k) => (k * this.#rate) / window);
  }

  /** The time of the middle of each segment [s]. */
  times(): Float64Array {
    const [first] = spanOfTimes(this.#signal.times);
    const half = this.#taper.length / 2;
    return tabulate(this.count, (k) => first + (k * this.#hop + half) / this.#rate);
  }

  /**
   * Returns the density of each segment, from which its mean is first taken. One with a gap is NaN.
   *
   *   P(f) = 2 |Σ w x exp(−2πi f t)|² / (rate Σ w²), without the 2 at zero and at half the rate
   */
  read(start: number, count: number): Float64Array[] {
    const taper = this.#taper;
    const window = taper.length;
    const bins = this.frequencies.length;
    const samples = this.#signal.read(start * this.#hop, (count - 1) * this.#hop + window);
    const scale = 2 / (this.#rate * dot(taper, taper));
    const tapered = new Float64Array(window);
    const transform = new Float64Array(2 * window);
    const all = new Float64Array(count * bins);
    return Array.from({ length: count }, (_, segment) => {
      const first = segment * this.#hop;
      let sum = 0;
      for (let i = 0; i < window; i++) sum += samples[first + i];
      const mean = sum / window;
      for (let i = 0; i < window; i++) tapered[i] = (samples[first + i] - mean) * taper[i];
      this.#fft.realTransform(transform, tapered);
      const density = all.subarray(segment * bins, (segment + 1) * bins);
      for (let k = 0; k < bins; k++) {
        density[k] = scale * (transform[2 * k] ** 2 + transform[2 * k + 1] ** 2);
      }
      density[0] /= 2;
      density[bins - 1] /= 2;
      return density;
    });
  }

  /** The mean leaves out the segments that have a gap. */
  mean(): Float64Array {
    const sum = new Float64Array(this.frequencies.length);
    let counted = 0;
    const atOnce = Math.ceil(SAMPLES_PER_BLOCK / this.#taper.length);
    for (const block of blocksOf(0, this.count, atOnce)) {
      for (const density of this.read(...block).filter(([first]) => !Number.isNaN(first))) {
        addScaled(sum, 1, density);
        counted++;
      }
    }
    return scaled(sum, 1 / counted);
  }
}

export function spectrogram(signal: Signal, segments: Segments, text: string): Frames {
  const periodograms = new Periodograms(signal, segments, text);
  const { count, frequencies: x } = periodograms;
  if (count > MAX_FRAMES) {
    throw invalidFormula(
      `This would give ${formatCount(count)} spectra; the limit is ${formatCount(MAX_FRAMES)}. Choose a longer window, or less overlap.`,
    );
  }
  return {
    count: () => count,
    times: cached(
      () => periodograms.times(),
      (times) => times.byteLength,
    ),
    slices: () => undefined,
    valuesPerFrame: 2 * x.length,
    fixedCoordinate: x,
    read: (start, length) =>
      periodograms
        .read(start, length)
        .map((y) => ({ kind: 'lines', series: [{ name: signal.name, x, y }] })),
  };
}

export function spectrum(signals: Signal[], segments: Segments, text: string): Frames {
  // Each signal's transform keeps tables of about four windows.
  checkHeld(4 * signals.length * (segments.window ?? 0));
  const all = signals.map((signal) => new Periodograms(signal, segments, text));
  const valuesPerFrame = all.reduce((sum, { frequencies }) => sum + 2 * frequencies.length, 0);
  const series = cached(
    () => all.map((each, i) => ({ name: signals[i].name, x: each.frequencies, y: each.mean() })),
    () => 8 * valuesPerFrame,
  );
  return {
    count: () => 1,
    times: () => undefined,
    slices: () => undefined,
    valuesPerFrame,
    read: () => [{ kind: 'lines', series: series() }],
  };
}
