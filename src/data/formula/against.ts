import { invalidFormula } from '../errors.ts';
import { cached } from '../graphs/cache.ts';
import { formatCount } from '../limits.ts';
import { aligned, clockOf, type Operand } from './combine.ts';
import type { Framed, Traces } from './values.ts';

/** The whole curve is sent and drawn, since no thinning would keep its shape. */
const MAX_CURVE_POINTS = 2 ** 18;

/** Plots one trace against another. Each frame is the point of that curve at one time. */
export function against(y: Operand<Traces>, x: Operand<Traces>): Framed {
  const clock = clockOf(y, x);
  const { times, readers } = aligned(y, x, [0, 0]);
  if (times.length > MAX_CURVE_POINTS) {
    throw invalidFormula(
      `The curve would have ${formatCount(times.length)} points; the limit is ${formatCount(MAX_CURVE_POINTS)}. Use between() or resample().`,
    );
  }
  const columns = cached(
    () => [times.read, ...readers].map((read) => read(0, times.length) as Float64Array),
    () => 24 * times.length,
  );
  const name = 'At the cursor';
  return {
    kind: 'frames',
    names: [name],
    clock,
    frames: {
      count: () => times.length,
      times: () => columns()[0],
      slices: () => undefined,
      valuesPerFrame: 2,
      path: () => [{ name: 'All times', x: columns()[2], y: columns()[1] }],
      read(start, count) {
        const [, up, across] = columns();
        return Array.from({ length: count }, (_, i) => {
          const [from, to] = [start + i, start + i + 1];
          const point = { name, x: across.slice(from, to), y: up.slice(from, to) };
          return { kind: 'lines', series: [point] };
        });
      },
    },
  };
}
