/** Derivatives, integrals and averages of sampled values, whose spacing may be uneven. */
import { blocksOf, SAMPLES_PER_BLOCK, widened, type Signal } from './values.ts';

/**
 * Returns dy/dx, to second order between two neighbours and to first order where there is only one,
 * as at an end or beside a gap.
 *
 *   y′ = (h₊ s₋ + h₋ s₊) / (h₋ + h₊), with the slopes s and the steps h on either side
 */
export function slopesOf(x: Float64Array, y: Float64Array): Float64Array {
  const slopes = new Float64Array(y.length);
  let stepBefore = 0;
  let before = NaN;
  for (let i = 0; i < y.length; i++) {
    const step = i + 1 < y.length ? x[i + 1] - x[i] : 0;
    const after = step > 0 ? (y[i + 1] - y[i]) / step : NaN;
    if (Number.isNaN(before)) slopes[i] = after;
    else if (Number.isNaN(after)) slopes[i] = before;
    else slopes[i] = (step * before + stepBefore * after) / (stepBefore + step);
    stepBefore = step;
    before = after;
  }
  return slopes;
}

export function derivative(signal: Signal): Signal {
  function read(start: number, count: number): Float64Array {
    const range = widened(signal, [start, count], 1);
    const slopes = slopesOf(signal.times.read(...range), signal.read(...range));
    return slopes.subarray(start - range[0], start - range[0] + count);
  }
  return { ...signal, read };
}

/** The integral starts from zero at the first value. It is unknown from the first gap after that. */
export function integral(signal: Signal): Signal {
  /** The integral at the sample before each block, which is undefined until it has started. */
  const totals: (number | undefined)[] = [undefined];

  function integrate(block: number): Float64Array {
    const start = block * SAMPLES_PER_BLOCK;
    const range = widened(signal, [start, SAMPLES_PER_BLOCK], 1, 0);
    const [x, y] = [signal.times.read(...range), signal.read(...range)];
    const skipped = start - range[0];
    const values = new Float64Array(y.length - skipped).fill(NaN);
    let first = skipped;
    let total = totals[block] ?? 0;
    if (totals[block] === undefined) {
      while (first < y.length && Number.isNaN(y[first])) first++;
      if (first === y.length) {
        totals[block + 1] = undefined;
        return values;
      }
      values[first++ - skipped] = 0;
    }
    for (let i = first; i < y.length; i++) {
      total += ((y[i] + y[i - 1]) / 2) * (x[i] - x[i - 1]);
      values[i - skipped] = total;
    }
    totals[block + 1] = total;
    return values;
  }

  function read(start: number, count: number): Float64Array {
    const values = new Float64Array(count);
    const firstBlock = Math.min(totals.length - 1, Math.floor(start / SAMPLES_PER_BLOCK));
    for (const [from] of blocksOf(firstBlock * SAMPLES_PER_BLOCK, start + count)) {
      const block = integrate(from / SAMPLES_PER_BLOCK);
      const wanted = block.subarray(Math.max(0, start - from), start + count - from);
      values.set(wanted, Math.max(0, from - start));
    }
    return values;
  }
  return { ...signal, read };
}

/** A sample at just half a width from the centre counts, whichever way its time was rounded. */
const WIDTH_SLACK = 1e-4;

/** Each sample becomes the mean of those within half of `width` [s] on either side. */
export function smoothed(signal: Signal, width: number): Signal {
  const { times } = signal;
  const step = (times.read(times.length - 1, 1)[0] - times.read(0, 1)[0]) / times.length;
  const reach = width / 2 + WIDTH_SLACK * Math.min(width, step);

  function read(start: number, count: number): Float64Array {
    const end = start + count;
    const before = start - times.search(times.read(start, 1)[0] - reach, false);
    const after = times.search(times.read(end - 1, 1)[0] + reach, true) - end;
    const range = widened(signal, [start, count], before, after);
    const [x, y] = [times.read(...range), signal.read(...range)];
    const means = new Float64Array(count).fill(NaN);
    // A running sum would keep the rounding errors of large values long after they have left the
    // window. So the window is split: `tails` has the sums up to the split, and `head` the rest.
    const tails = new Float64Array(y.length + 1);
    let [low, split, high, head, counted] = [0, 0, 0, 0, 0];
    for (let i = before; i < before + count; i++) {
      for (; high < y.length && x[high] <= x[i] + reach; high++) {
        if (Number.isNaN(y[high])) continue;
        head += y[high];
        counted++;
      }
      for (; x[low] < x[i] - reach; low++) if (!Number.isNaN(y[low])) counted--;
      if (low > split) {
        for (let k = high - 1; k >= low; k--) tails[k] = tails[k + 1] + (y[k] || 0);
        split = high;
        head = 0;
      }
      if (!Number.isNaN(y[i])) means[i - before] = (tails[low] + head) / counted;
    }
    return means;
  }
  return { ...signal, read };
}
