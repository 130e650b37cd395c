import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipPath, dashPath } from '../../src/plot/lines/clip.ts';
import { extremesFinder } from '../../src/plot/lines/pyramid.ts';
import { strokesOf } from '../../src/plot/lines/strokes.ts';
import { check, linspace, number, series } from './support.ts';

const rect = { x: 0, y: 0, width: 200, height: 100 };
const area = (xRange, yRange, log = false) => ({
  rect,
  x: { range: xRange, pixels: [0, 200], log: false },
  y: { range: yRange, pixels: [100, 0], log },
});
const mark = (data, rest = {}) => ({
  kind: 'line',
  series: data,
  sorted: true,
  colour: '#000',
  width: 2,
  dash: [],
  markerSize: 0,
  markerLimit: 100,
  ...rest,
});
const heights = (points) => points.filter((value, i) => i % 2 && !Number.isNaN(value));

test('the pyramid finds the extremes of any run, as a plain scan does', () => {
  const values = fc.array(fc.oneof(number(-1e9, 1e9), fc.constantFrom(NaN, Infinity)), {
    maxLength: 1500,
    size: 'max',
  });
  check(
    fc.property(values, fc.nat(), fc.nat(), (all, a, b) => {
      const [from, to] = [a, b].map((n) => n % (all.length + 1)).sort((p, q) => p - q);
      const finite = all.slice(from, to).filter(Number.isFinite);
      const found = extremesFinder(Float64Array.from(all))(from, to);
      expect(found.map((value) => value + 0)).toEqual([
        Math.min(...finite) + 0,
        Math.max(...finite) + 0,
      ]);
    }),
  );
});

test('a one-sample spike survives wherever it lies in a long trace', () => {
  const x = linspace(0, 1, 50_001);
  check(
    fc.property(
      fc.oneof(fc.nat(50_000), fc.constantFrom(0, 50_000)),
      fc.constantFrom(1, -1),
      (at, sign) => {
        const y = new Float64Array(x.length);
        y[at] = sign;
        const [{ points }] = strokesOf(mark({ name: '', x, y }), area([0, 1], [-1, 1]), 1);
        expect(points.length).toBeLessThan(1000);
        const tip = points.findIndex((value, i) => i % 2 && value === 50 - 50 * sign);
        expect(Math.abs(points[tip - 1] - 200 * x[at])).toBeLessThanOrEqual(0.51);
      },
    ),
  );
});

test('microseconds at an epoch time land on distinct pixels', () => {
  const x = linspace(1.7e9, 1.7e9 + 2e-5, 21);
  const [{ points }] = strokesOf(mark(series(x, () => 0)), area([x[0], x[20]], [-1, 1]), 1);
  expect(new Set(points.filter((_, i) => i % 2 === 0).map(Math.round)).size).toBe(21);
});

test('a missing value leaves a gap, and a sample between two gaps still shows', () => {
  const [{ points }] = strokesOf(
    mark(series([0, 1, 2, 3, 4], [0, 0, NaN, 1, NaN])),
    area([0, 4], [0, 1]),
    1,
  );
  expect(points).toEqual([0, 100, 50, 100, NaN, NaN, 150, 0, 150, 0]);
});

test('a log axis leaves out what is not positive, also in a thinned trace', () => {
  const data = series(linspace(0, 1, 10_000), (_, i) => [10, -5, 100][i % 3]);
  const [{ points }] = strokesOf(mark(data), area([0, 1], [1, 100], true), 1);
  expect(new Set(heights(points))).toEqual(new Set([50, 0]));
});

test('error bars reach below and above by their own lengths', () => {
  const data = {
    ...series([1], [5]),
    error: { below: Float64Array.of(1), above: Float64Array.of(3) },
  };
  const [bars] = strokesOf(mark(data), area([0, 2], [0, 10]), 1);
  expect(bars.points.slice(0, 4)).toEqual([100, 60, 100, 20]);
});

test('markers show only while fewer than 100 points are in view', () => {
  const marked = mark(
    series(linspace(0, 999, 1000), () => 0),
    { markerSize: 5 },
  );
  const kinds = (range) => strokesOf(marked, area(range, [-1, 1]), 1).map(({ kind }) => kind);
  expect(kinds([0, 99])).toEqual(['path']);
  expect(kinds([0, 98])).toEqual(['path', 'dots']);
});

test('clipping keeps a path inside the rectangle, and every point that was inside', () => {
  const point = fc.tuple(fc.integer({ min: -300, max: 500 }), fc.integer({ min: -200, max: 300 }));
  check(
    fc.property(fc.array(point, { minLength: 2, maxLength: 20 }), (path) => {
      const clipped = clipPath(path.flat(), rect);
      const kept = clipped.flatMap((x, i) =>
        i % 2 || Number.isNaN(x) ? [] : [[x, clipped[i + 1]]],
      );
      const inside = ([x, y], slack = 0) =>
        x >= -slack && x <= 200 + slack && y >= -slack && y <= 100 + slack;
      expect(kept.every((each) => inside(each, 1e-9))).toBe(true);
      for (const [x, y] of path.filter((each) => inside(each))) {
        expect(kept.some(([a, b]) => Math.hypot(a - x, b - y) < 1e-9)).toBe(true);
      }
    }),
  );
});

test('dashes carry on around a corner', () => {
  expect(dashPath([0, 0, 8, 0, 8, 8], [6, 4])).toEqual([
    0,
    0,
    6,
    0,
    NaN,
    NaN,
    8,
    2,
    8,
    8,
    NaN,
    NaN,
  ]);
});
