/** Applies a file's time shift and sign flip to what was read from it. */
import type { Frame, Series } from '../../model/graphs/arrays.ts';
import { memoise } from '../memo.ts';

const negated = <Values extends Float64Array | Float32Array>(values: Values): Values =>
  values.map((value) => -value) as Values;

export const shifted = memoise((times: Float64Array, shift: number): Float64Array =>
  shift === 0 ? times : times.map((time) => time + shift),
);

export const adjustedSeries = memoise((series: Series, shift: number, flip: boolean): Series => {
  const x = shifted(series.x, shift);
  if (!flip) return x === series.x ? series : { ...series, x };
  const error = series.error && { below: series.error.above, above: series.error.below };
  return { name: series.name, x, y: negated(series.y), error };
});

export const flippedFrame = memoise((frame: Frame): Frame =>
  frame.kind === 'map'
    ? {
        ...frame,
        values: negated(frame.values),
        offset: -frame.offset,
        range: frame.range && [-frame.range[1], -frame.range[0]],
      }
    : { ...frame, series: frame.series.map((series) => adjustedSeries(series, 0, true)) },
);

/** A copy of a frame with the same axes and series, in which every value is missing. */
export const blankFrame = memoise((frame: Frame): Frame =>
  frame.kind === 'map'
    ? { ...frame, values: frame.values.map(() => NaN), range: undefined, isCoarse: false }
    : { ...frame, series: frame.series.map(({ name, x }) => ({ name, x, y: x.map(() => NaN) })) },
);
