/** Finds the worst slice of a design's margins. */
import type { Margins } from '../../model/api/scenarios.ts';

/** The place of the first value that is furthest from 0. */
export const peakIndex = (values: number[]): number =>
  values.reduce((peak, value, k) => (Math.abs(value) > Math.abs(values[peak]) ? k : peak), 0);

/** The slice at which a figure has gone furthest towards its limit. */
export const worstIndex = ({ values, limits, is_lower_bound }: Margins['limits'][number]): number =>
  peakIndex(
    values.map((value, t) =>
      value === null ? 0 : (value / limits[t]!) ** (is_lower_bound ? -1 : 1),
    ),
  );
