import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitChain } from '../../src/physics/numerics/chainFit.ts';

const SIZE = 3;
const figure = fc.integer({ min: -50, max: 50 }).map((tenths) => tenths / 10);
const vector = fc
  .array(figure, { minLength: SIZE, maxLength: SIZE })
  .map((list) => Float64Array.from(list));
const term = fc
  .record({ now: vector, before: vector, min: figure, width: fc.constantFrom(0, 0.5, Infinity) })
  .map(({ width, ...rest }) => ({ ...rest, max: rest.min + width }));
const damping = Array.from({ length: SIZE }, (_, k) => ({
  now: new Float64Array(SIZE).with(k, 0.1),
  min: 0,
  max: 0,
}));

const product = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);

test('a chain is fitted to where the slope of its cost vanishes', () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(term, { maxLength: 6 }), { minLength: 1, maxLength: 8 }),
      (lists) => {
        const terms = lists.map((list, link) => [
          ...damping,
          ...list.map((one) => (link === 0 ? { ...one, before: undefined } : one)),
        ]);
        const x = fitChain(
          terms,
          terms.map(() => new Float64Array(SIZE)),
          1e-10,
        );
        const slopes = terms.map(() => new Float64Array(SIZE));
        for (const [link, list] of terms.entries()) {
          for (const { now, before, min, max } of list) {
            const value = product(now, x[link]) + (before ? product(before, x[link - 1]) : 0);
            const excess = value - Math.min(Math.max(value, min), max);
            now.forEach((factor, k) => (slopes[link][k] += excess * factor));
            before?.forEach((factor, k) => (slopes[link - 1][k] += excess * factor));
          }
        }
        expect(Math.max(...slopes.flatMap((slope) => [...slope].map(Math.abs)))).toBeLessThan(1e-6);
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});
