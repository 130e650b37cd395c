import type { Samples } from './statistics.ts';

/**
 * The value at a place of the line through the samples. There is none in a gap, beyond the ends, or
 * where the line has several, as a loop does.
 */
export function valueOnLine({ x, y }: Samples, at: number): number | null {
  let found: number | null = null;
  for (let i = 0; i < x.length; i++) {
    const isBetween = i > 0 && (x[i - 1] < at ? at < x[i] : at < x[i - 1] && x[i] < at);
    if (x[i] !== at && !isBetween) continue;
    const value = isBetween
      ? y[i - 1] + ((y[i] - y[i - 1]) * (at - x[i - 1])) / (x[i] - x[i - 1])
      : y[i];
    if (!Number.isFinite(value)) continue;
    if (found !== null && value !== found) return null;
    found = value;
  }
  return found;
}
