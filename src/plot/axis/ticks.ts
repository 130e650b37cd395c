import { range as sequence, tickStep } from 'd3-array';
import type { Interval } from '../../model/graphs/arrays.ts';
import type { Axis } from '../scene.ts';
import { plain, tex, unitText, type RichText } from '../text/richText.ts';
import { scaledUnit, withMinus } from './quantity.ts';

export interface Ticks {
  ticks: { value: number; label: RichText }[];
  /** The quantity and its unit, with any factor and offset that the tick labels leave out. */
  title: RichText;
  /**
   * The factor and the offset that the tick labels leave out. It is empty if they are plain values.
   */
  notation: RichText;
}

function linearTicks(axis: Axis, count: number): Ticks {
  const [min, max] = axis.range;
  const offset = sharedOffset(axis.range);
  const low = min - offset;
  const high = max - offset;
  const { exponent, unit } = scaledUnit(Math.max(-low, high), axis.unit);
  const step = tickStep(low, high, count);
  const decimals = Math.min(20, Math.max(0, exponent - Math.floor(Math.log10(step) + 1e-9)));
  const ticks = sequence(Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9) + 1).map(
    (k) => ({
      value: offset + k * step,
      label: plain(withMinus(((k * step) / 10 ** exponent + 0).toFixed(decimals))),
    }),
  );
  const shift =
    offset === 0
      ? []
      : unitText(` ${offset > 0 ? '−' : '+'} ${Math.abs(offset)} ${bare(axis.unit)}`.trimEnd());
  const notation = [...shift, ...bracketed(unit, axis.assumed)];
  return {
    ticks,
    title: [...tex(axis.label), ...notation],
    notation: offset || exponent ? notation : [],
  };
}

/** The round value to subtract when labels would share five digits or more, as epoch times do. */
function sharedOffset([min, max]: Interval): number {
  if (max - min > Math.max(-min, max) * 1e-4) return 0;
  const unit = 10 ** Math.ceil(Math.log10(max - min) + 1);
  return Number((Math.round((min + max) / 2 / unit) * unit).toPrecision(15));
}

function logTicks(axis: Axis, count: number): Ticks {
  const [min, max] = axis.range;
  const [low, high] = axis.range.map(Math.log10);
  if (high - low < 1) return linearTicks(axis, count);
  const stride = Math.ceil((high - low) / count);
  const mantissas = high - low < Math.max(2, count / 2.5) ? [1, 2, 5] : [1];
  const ticks = sequence(Math.floor(low / stride) * stride, high + 1, stride)
    .flatMap((power) =>
      mantissas.map((mantissa) => {
        const value = Number(`${mantissa}e${power}`);
        const long = `${mantissa === 1 ? '' : `${mantissa}×`}10^${power}`;
        return { value, label: low > -3 && high < 4 ? plain(String(value)) : unitText(long) };
      }),
    )
    .filter(({ value }) => value >= min && value <= max);
  return {
    ticks,
    title: [...tex(axis.label), ...bracketed(bare(axis.unit), axis.assumed)],
    notation: [],
  };
}

const bare = (unit: string): string => (unit === '1' ? '' : unit);

function bracketed(unit: string, assumed: boolean): RichText {
  return unit ? unitText(` (${unit}${assumed ? ', assumed' : ''})`) : [];
}

/** Asking for this many ticks gives at least two, wherever the round values fall. */
export const SURE_COUNT = 4;

/**
 * Places about `count` ticks at round values. It never places just one, which would give no scale.
 */
export function ticksOf(axis: Axis, count: number): Ticks {
  const dimensionless = axis.unit === '1' || axis.unit === '';
  const shown = { ...axis, assumed: axis.assumed && !dimensionless };
  const place = axis.log ? logTicks : linearTicks;
  const wanted = place(shown, Math.max(2, count));
  if (wanted.ticks.length > 1) return wanted;
  const finer = place(shown, SURE_COUNT);
  return { ...finer, ticks: finer.ticks.filter((_, i, all) => i === 0 || i === all.length - 1) };
}
