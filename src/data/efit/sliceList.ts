import { isDeepStrictEqual } from 'node:util';
import { DataError } from '../errors.ts';
import { formatCount } from '../limits.ts';
import { MAX_KEPT_VALUES, MAX_SLICES } from './limits.ts';
import { areEqual, type Named, type Slice } from './slice.ts';

/** Collects slices within the limits. What a slice shares with the one before it is kept once. */
export class SliceList<S extends Slice = Slice> {
  readonly slices: Named<S>[] = [];
  #keptValues = 0;

  add(slice: Named<S>): void {
    const previous = this.slices.at(-1);
    for (const [name, value] of Object.entries(slice.values)) {
      const before = previous?.values[name];
      const isArray = typeof value !== 'number';
      if (isArray && before instanceof Float64Array && areEqual(value, before)) {
        slice.values[name] = before;
      } else this.#keptValues += isArray ? value.length : 1;
    }
    if (previous && isDeepStrictEqual(previous.units, slice.units)) slice.units = previous.units;
    if (this.slices.length >= MAX_SLICES || this.#keptValues > MAX_KEPT_VALUES) {
      throw new DataError(
        'too_large',
        `A series can have ${formatCount(MAX_SLICES)} times, and ${formatCount(MAX_KEPT_VALUES)} values beside its maps. Upload it in parts.`,
      );
    }
    this.slices.push(slice);
  }
}
