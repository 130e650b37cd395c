/** Designs Butterworth filters of fourth order by the bilinear transform, and runs them. */
import type { Band } from '../../model/formula/term.ts';

const ORDER = 4;
/** A filter has settled once its response to an earlier sample has fallen by this factor. */
const SETTLED = 1e-10;

type Complex = [re: number, im: number];

/** H(z) = gain (1 + b₁/z + b₂/z²) / (1 + a₁/z + a₂/z²) */
type Section = Record<'gain' | 'b1' | 'b2' | 'a1' | 'a2', number>;

export interface Filter {
  sections: Section[];
  /** The gain for a constant signal. */
  steadyGain: number;
  /** The number of samples in which the filter settles. */
  settling: number;
}

function squareRoot([re, im]: Complex): Complex {
  const size = Math.sqrt(Math.hypot(re, im));
  const angle = Math.atan2(im, re) / 2;
  return [size * Math.cos(angle), size * Math.sin(angle)];
}

/** Lists one of each conjugate pair of the analogue filter's poles, for edges that are prewarped. */
function polesOf({ low, high }: Band): Complex[] {
  return Array.from({ length: ORDER / 2 }, (_, k): Complex[] => {
    const angle = (Math.PI * (2 * k + 1)) / (2 * ORDER);
    const radius = low && high ? (high - low) / 2 : (low ?? high!);
    const [re, im] = [-radius * Math.sin(angle), radius * Math.cos(angle)];
    if (!low || !high) return [[re, im]];
    // A band-pass has two poles for each p of the low-pass: p ± √(p² − ω₁ω₂).
    const root = squareRoot([re * re - im * im - low * high, 2 * re * im]);
    return [1, -1].map((sign) => [re + sign * root[0], im + sign * root[1]]);
  }).flat();
}

/** @param rate The number of samples in a second. The band lies below half of it. */
export function butterworth(band: Band, rate: number): Filter {
  const [low, high] = [band.low, band.high].map(
    (edge) => edge && Math.tan((Math.PI * edge) / rate),
  );
  // Each pair of poles is N(s)/(s² + c₁s + c₀), with s = (z − 1)/(z + 1).
  const sections = polesOf({ low, high }).map(([re, im]): Section => {
    const [c1, c0] = [-2 * re, re * re + im * im];
    const a0 = 1 + c1 + c0;
    const poles = { a1: (2 * (c0 - 1)) / a0, a2: (1 - c1 + c0) / a0 };
    if (low && high) return { gain: (high - low) / a0, b1: 0, b2: -1, ...poles };
    return { gain: (low ? 1 : c0) / a0, b1: low ? -2 : 2, b2: 1, ...poles };
  });
  // The poles of a section lie at the radius √a₂.
  const slowest = Math.sqrt(Math.max(...sections.map(({ a2 }) => a2)));
  const settling = Math.ceil(Math.log(SETTLED) / Math.min(Math.log(slowest), -Number.EPSILON));
  return { sections, steadyGain: low ? 0 : 1, settling };
}

/** Filters in place, from the state that the first value would give if it had always held. */
function filterForwards({ sections, steadyGain }: Filter, values: Float64Array): void {
  const [start] = values;
  for (let i = 0; i < values.length; i++) values[i] -= start;
  for (const { gain, b1, b2, a1, a2 } of sections) {
    let near = 0;
    let far = 0;
    for (let i = 0; i < values.length; i++) {
      const input = gain * values[i];
      const output = input + near;
      near = b1 * input - a1 * output + far;
      far = b2 * input - a2 * output;
      values[i] = output;
    }
  }
  for (let i = 0; i < values.length; i++) values[i] += steadyGain * start;
}

/**
 * Filters forwards and then backwards, so that nothing is delayed. The values are first continued
 * at each end by their reflection through that end.
 */
export function filterBothWays(filter: Filter, values: Float64Array): Float64Array {
  const last = values.length - 1;
  const padding = Math.min(last, 3 * (2 * filter.sections.length + 1));
  const padded = new Float64Array(values.length + 2 * padding);
  padded.set(values, padding);
  for (let k = 1; k <= padding; k++) {
    padded[padding - k] = 2 * values[0] - values[k];
    padded[padding + last + k] = 2 * values[last] - values[last - k];
  }
  filterForwards(filter, padded);
  filterForwards(filter, padded.reverse());
  return padded.reverse().subarray(padding, padding + values.length);
}
