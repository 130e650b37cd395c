import fc from 'fast-check';
import { expect, test } from 'vitest';
import { derivative, integral, smoothed } from '../../src/data/formula/calculus.ts';
import { combine } from '../../src/data/formula/combine.ts';
import { filtered } from '../../src/data/formula/filter.ts';
import { resampled, timeBaseOf } from '../../src/data/formula/timeBases.ts';
import { SECONDS } from '../../src/data/formula/values.ts';
import { expectClose } from '../data/support.ts';
import { linspace } from '../support/hdf5.ts';

const SEEDED = { seed: 23, numRuns: 300 };

const signalOf = (x, y) => ({
  name: 'signal',
  times: timeBaseOf(Float64Array.from(x)),
  read: (start, count) => Float64Array.from(y.slice(start, start + count)),
});
const operandOf = (x, y) => ({
  value: { kind: 'traces', members: [signalOf(x, y)], clock: SECONDS },
  text: 'it',
});
const withNulls = (values) => [...values].map((value) => (Number.isNaN(value) ? null : value));
const all = ({ times, read }) => withNulls(read(0, times.length));

const samples = fc
  .uniqueArray(fc.tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -9, max: 10 })), {
    selector: ([time]) => time,
    minLength: 1,
    maxLength: 30,
  })
  .map((pairs) => pairs.toSorted(([a], [b]) => a - b))
  .map((pairs) => ({
    x: pairs.map(([time]) => time / 8),
    y: pairs.map(([, value]) => (value === 10 ? NaN : value)),
  }));

function valueAt({ x, y }, time) {
  const next = x.findIndex((other) => other >= time);
  if (x[next] === time) return y[next];
  return y[next - 1] + ((y[next] - y[next - 1]) * (time - x[next - 1])) / (x[next] - x[next - 1]);
}

test('two traces meet on the denser one, where both have data, and no gap is bridged', () => {
  fc.assert(
    fc.property(samples, samples, (a, b) => {
      const within = (own, other) => own.x.filter((t) => t >= other.x[0] && t <= other.x.at(-1));
      const times = within(b, a).length > within(a, b).length ? within(b, a) : within(a, b);
      const subtract = () => combine((p, q) => p - q, operandOf(a.x, a.y), operandOf(b.x, b.y));
      if (times.length === 0) return void expect(subtract).toThrow('no time in common');
      const [result] = subtract().members;
      expect([...result.times.read(0, result.times.length)]).toEqual(times);
      const expected = times.map((time) => valueAt(a, time) - valueAt(b, time));
      expectClose([9, all(result)], [9, withNulls(expected)]);
    }),
    SEEDED,
  );
});

test('families are paired by name, and never in part', () => {
  const family = (...names) => {
    const members = names.map((name, i) => ({ ...signalOf([0], [i + 1]), name }));
    return { value: { kind: 'traces', members, clock: SECONDS }, text: 'it' };
  };
  const sums = (a, b) =>
    combine((p, q) => 10 * p + q, a, b).members.map((each) => `${each.name} ${all(each)[0]}`);
  expect(sums(family('a', 'b', 'c'), family('c', 'a'))).toEqual(['a 12', 'c 31']);
  expect(sums(family('ip', 'ip_target'), family('kappa', 'kappa_target'))).toEqual([
    'ip 11',
    'ip_target 22',
  ]);
  expect(() => sums(family('a', 'b'), family('b', 'c'))).toThrow('different names');
});

test('any window of a result is that part of the whole, and keeps the gaps', () => {
  const operations = [derivative, integral, (signal) => smoothed(signal, 1.5)];
  fc.assert(
    fc.property(samples, fc.nat(), fc.nat(), fc.constantFrom(...operations), (a, i, j, operate) => {
      const start = i % a.x.length;
      const count = 1 + (j % (a.x.length - start));
      const whole = all(operate(signalOf(a.x, a.y)));
      const part = withNulls(operate(signalOf(a.x, a.y)).read(start, count));
      expectClose([9, part], [9, whole.slice(start, start + count)]);
      a.y.forEach((value, k) => Number.isNaN(value) && expect(whole[k]).toBeNull());
    }),
    SEEDED,
  );
});

test('an average is the mean of the samples within its width', () => {
  fc.assert(
    fc.property(samples, fc.integer({ min: 1, max: 40 }), ({ x, y }, eighths) => {
      const expected = x.map((time, i) => {
        const near = y.filter((v, k) => Math.abs(x[k] - time) <= eighths / 8 && !Number.isNaN(v));
        return Number.isNaN(y[i]) ? null : near.reduce((a, b) => a + b) / near.length;
      });
      expectClose([9, all(smoothed(signalOf(x, y), eighths / 4))], [9, expected]);
    }),
    SEEDED,
  );
});

test('an average returns to exactly zero after huge values', () => {
  const y = [1e20 / 3, 7e19 / 3, 0.1, 0, 0, 0, 0, 0];
  expect(all(smoothed(signalOf(linspace(0, 7, 8), y), 2)).slice(4)).toEqual([0, 0, 0, 0]);
});

test('times that were rounded to float32 lose no sample at an end or beside a gap', () => {
  const x = linspace(2.1, 2.2, 101);
  const y = x.map((_, i) => (i === 50 ? NaN : i));
  const [sum] = combine(
    (p, q) => p + q,
    operandOf(
      x,
      x.map(() => 0),
    ),
    operandOf(x.map(Math.fround), y),
  ).members;
  expect(all(sum)).toEqual(withNulls(y));
});

test('an integral starts at the first value, and is unknown after a gap', () => {
  const y = [NaN, 2, 2, 4, NaN, 1, 1];
  const expected = [null, 0, 2, 5, null, null, null];
  expect(all(integral(signalOf(linspace(0, 6, 7), y)))).toEqual(expected);
});

test('a filter treats each stretch between gaps as a trace of its own', () => {
  const x = linspace(0, 2, 201);
  const y = x.map((time, i) => (i === 120 ? NaN : Math.sin(40 * time) + (i > 120 ? 50 : 0)));
  const through = (from, to) =>
    all(filtered(signalOf(x.slice(from, to), y.slice(from, to)), { high: 5 }, ''));
  expectClose(through(0, 201), [...through(0, 120), null, ...through(121, 201)], 1e-10);
});

test('a sparse grid reads a long trace in blocks', () => {
  const length = 3e6;
  let longest = 0;
  const x = Float64Array.from({ length }, (_, i) => i);
  const read = (start, count) => {
    longest = Math.max(longest, count);
    return x.slice(start, start + count).map((time) => 2 * time);
  };
  const sparse = resampled({ name: '', times: timeBaseOf(x), read }, 1 / 1000.5);
  expectClose(
    all(sparse),
    Array.from({ length: 2999 }, (_, i) => 2001 * i),
    1e-6,
  );
  expect(longest).toBeLessThanOrEqual(2 ** 20);
});
