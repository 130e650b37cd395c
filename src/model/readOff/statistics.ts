/**
 * The statistics of the samples in a window, in one pass and in constant memory.
 *
 *   mean = Σwy / Σw      RMS = √(Σwy² / Σw)      slope = Σw(x − x̄)(y − ȳ) / Σw(x − x̄)²
 *
 * The weights w are those of the trapezoidal rule: half the distance to each neighbour in the window
 * that has a value. So dense sampling adds no weight, and a gap has none. A sample that is alone
 * between gaps weighs the distance to the nearer missing sample.
 */
import type { Statistics } from '../api/readOff.ts';
import type { Interval, Series } from '../graphs/arrays.ts';

export type Samples = Pick<Series, 'x' | 'y'>;

/** Weighted means and second moments, updated as in West, Commun. ACM 22, 532 (1979). */
class Moments {
  weight = 0;
  meanX = 0;
  meanY = 0;
  xx = 0;
  xy = 0;
  yy = 0;

  add(x: number, y: number, weight: number): void {
    if (!(weight > 0)) return;
    const share = weight / (this.weight + weight);
    const dx = x - this.meanX;
    const dy = y - this.meanY;
    const factor = this.weight * share;
    this.weight += weight;
    this.meanX += share * dx;
    this.meanY += share * dy;
    this.xx += factor * dx * dx;
    this.xy += factor * dx * dy;
    this.yy += factor * dy * dy;
  }
}

class Accumulator {
  readonly #moments = new Moments();
  /** Samples that all lie at one x have no weights, and count equally. */
  readonly #unweighted = new Moments();
  /** Places are counted from the first, so that epoch times keep their digits. */
  #origin = 0;
  #count = 0;
  #min = Infinity;
  #max = -Infinity;
  #xAtMin = NaN;
  #xAtMax = NaN;
  /** The last sample waits here, since its weight depends on the next. */
  #x = NaN;
  #y = NaN;
  #distanceBefore = NaN;
  #isJoinedBefore = false;

  /** A y that is NaN is a gap. An x that is NaN ends the line, as the edge of the window does. */
  add(x: number, y: number): void {
    const distance = Math.abs(x - this.#x);
    const isJoined = !Number.isNaN(y) && !Number.isNaN(this.#y);
    if (!Number.isNaN(this.#y)) this.#countLast(distance, isJoined);
    this.#x = x;
    this.#y = y;
    this.#distanceBefore = distance;
    this.#isJoinedBefore = isJoined;
  }

  #countLast(distanceAfter: number, isJoinedAfter: boolean): void {
    const x = this.#x;
    const y = this.#y;
    const before = this.#distanceBefore;
    if (this.#count++ === 0) this.#origin = x;
    if (y < this.#min) {
      this.#min = y;
      this.#xAtMin = x;
    }
    if (y > this.#max) {
      this.#max = y;
      this.#xAtMax = x;
    }
    const weight =
      this.#isJoinedBefore || isJoinedAfter
        ? ((this.#isJoinedBefore ? before : 0) + (isJoinedAfter ? distanceAfter : 0)) / 2
        : Number.isNaN(before) || distanceAfter < before
          ? distanceAfter
          : before;
    this.#moments.add(x - this.#origin, y, weight);
    if (this.#moments.weight === 0) this.#unweighted.add(x - this.#origin, y, 1);
  }

  finish(): Statistics {
    this.add(NaN, NaN);
    const { weight, meanY, xx, xy, yy } =
      this.#moments.weight > 0 ? this.#moments : this.#unweighted;
    const known = (value: number): number | null =>
      this.#count > 0 && Number.isFinite(value) ? value : null;
    return {
      count: this.#count,
      mean: known(meanY),
      rms: known(Math.hypot(meanY, Math.sqrt(yy / weight))),
      slope: known(xy / xx),
      min: known(this.#min),
      max: known(this.#max),
      x_at_min: known(this.#xAtMin),
      x_at_max: known(this.#xAtMax),
    };
  }
}

/** @param blocks Consecutive parts of one series. The window includes its ends. */
export function statisticsOf(blocks: Iterable<Samples>, [min, max]: Interval): Statistics {
  const accumulator = new Accumulator();
  for (const { x, y } of blocks) {
    for (let i = 0; i < x.length; i++) {
      if (x[i] >= min && x[i] <= max) accumulator.add(x[i], Number.isFinite(y[i]) ? y[i] : NaN);
      else accumulator.add(NaN, NaN);
    }
  }
  return accumulator.finish();
}
