import fc from 'fast-check';
import { expect, test } from 'vitest';
import { strokeSpans, spansOf } from '../../src/plot/lines/band.ts';
import { indexNear } from '../../src/plot/search.ts';

test('a slanted piece is shared among the columns that it crosses, and a gap stays empty', () => {
  const { top, bottom } = spansOf([0.5, 0, 2.5, 20, NaN, NaN, 4.5, 7, 4.5, 3], 6);
  expect([...top]).toEqual([0, 5, 15, Infinity, 3, Infinity]);
  expect([...bottom]).toEqual([5, 15, 20, -Infinity, 7, -Infinity]);
});

test('a pen is round', () => {
  const { top, bottom } = strokeSpans(spansOf([5.5, 10, 5.5, 10], 11), 5, 4);
  expect([1, 2, 5, 8, 9].map((column) => 10 - top[column])).toEqual([3, 4, 5, 4, 3]);
  expect([0, 5, 10].map((column) => bottom[column])).toEqual([-Infinity, 15, -Infinity]);
});

test('a search from a guess finds what a scan does, however bad the guess', () => {
  const small = fc.integer({ min: -5, max: 70 });
  fc.assert(
    fc.property(
      fc.array(small, { maxLength: 60, size: 'max' }),
      small,
      small,
      fc.nat(),
      (values, value, guess, start) => {
        const sorted = Float64Array.from(values).sort();
        const from = start % (sorted.length + 1);
        const scanned = sorted.findIndex((each, i) => i >= from && each >= value);
        expect(indexNear(sorted, value, from, sorted.length, guess)).toBe(
          scanned < 0 ? sorted.length : scanned,
        );
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
