import type { Band } from '../../model/formula/term.ts';
import { invalidFormula } from '../errors.ts';
import { butterworth, filterBothWays } from './butterworth.ts';
import { samplingRate } from './timeBases.ts';
import { stretchesOf, widened, type Signal } from './values.ts';

/** Below this share of the sampling rate, rounding would show in a filter's result. */
const MIN_RELATIVE_FREQUENCY = 2e-6;

const inHertz = (frequency: number): string => `${Number(frequency.toPrecision(6))} Hz`;

/** Filters each stretch between gaps. A block is read with enough around it for the filter to settle. */
export function filtered(signal: Signal, band: Band, text: string): Signal {
  const rate = samplingRate(signal, text);
  const sampling = `${text} is sampled at ${inHertz(rate)}, so a filter's frequency must be`;
  if ((band.high ?? band.low!) >= (rate / 2) * (1 - 1e-9))
    throw invalidFormula(`${sampling} below ${inHertz(rate / 2)}.`);
  const lowest = MIN_RELATIVE_FREQUENCY * rate;
  if ((band.low ?? band.high!) < lowest)
    throw invalidFormula(`${sampling} above ${inHertz(lowest)}. Use resample() first.`);
  const filter = butterworth(band, rate);

  function read(start: number, count: number): Float64Array {
    const range = widened(signal, [start, count], filter.settling);
    const values = signal.read(...range).slice();
    for (const [from, to] of stretchesOf(values))
      values.set(filterBothWays(filter, values.subarray(from, to)), from);
    return values.slice(start - range[0], start - range[0] + count);
  }
  return { ...signal, read };
}
