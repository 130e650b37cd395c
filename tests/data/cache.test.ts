import { expect, test } from 'vitest';
import { cached } from '../../src/data/graphs/cache.ts';

/** Returns a cached value of this claimed size, which tells how often it has been computed. */
function counter(mebibytes: number) {
  let count = 0;
  const get = cached(
    () => ({ count: ++count }),
    () => mebibytes * 2 ** 20,
  );
  return () => get().count;
}

test('the value that was used longest ago makes room for a new one', () => {
  const first = counter(20);
  const second = counter(20);
  expect([first(), second(), first(), counter(20)()]).toEqual([1, 1, 1, 1]);
  expect([first(), second()]).toEqual([1, 2]);
});

test('an empty value is kept, and so is one larger than the budget until another comes', () => {
  const empty = counter(0);
  const huge = counter(500);
  expect([empty(), empty(), huge(), huge()]).toEqual([1, 1, 1, 1]);
  expect([empty(), huge()]).toEqual([2, 2]);
});
