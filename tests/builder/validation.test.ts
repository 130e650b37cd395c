import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { completeParallelogram } from '../../src/geometry/replica/plates.ts';
import { findFaults } from '../../src/geometry/replica/validation.ts';
import { newShape, outlineOf } from '../../src/model/replica/replica.ts';
import { rotation, transformed } from '../../src/web/builder/editor/transforms.ts';
import { rectangle, vertices } from './support.ts';

const SEEDED = { seed: 8, numRuns: 300 };
const faultsOf = (shapes, kind) =>
  findFaults(shapes.map(outlineOf))
    .filter((fault) => fault.kind === kind)
    .map(({ index }) => index)
    .sort((a, b) => a - b);

// Small whole numbers make shapes touch, and lie along each other, all the time.
const place = (size) =>
  fc.record({
    x: fc.integer({ min: 0, max: size }),
    y: fc.integer({ min: 0, max: size }),
    isCurveControl: fc.constant(false),
  });
const plate = fc
  .tuple(place(6), place(6), place(6), place(12))
  .map(([a, b, c, shift]) =>
    newShape(
      'passive',
      vertices(...completeParallelogram(a, b, c).map(({ x, y }) => [x + shift.x, y + shift.y])),
    ),
  );
const cross = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const sides = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);
const area = (points) => sides(points).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0) / 2;

/** The area of `subject` within a convex `window`, by clipping it to each side in turn. */
function sharedArea(subject, window) {
  const sign = Math.sign(area(window));
  let clipped = sign === 0 ? [] : subject;
  for (const [a, b] of sides(window)) {
    clipped = sides(clipped).flatMap(([p, q]) => {
      const u = sign * cross(a, b, p);
      const v = sign * cross(a, b, q);
      const t = u / (u - v);
      return [
        ...(u >= 0 ? [p] : []),
        ...(u * v < 0 ? [{ x: p.x + t * (q.x - p.x), y: p.y + t * (q.y - p.y) }] : []),
      ];
    });
  }
  return Math.abs(area(clipped));
}

const scaled = (shape, factor) =>
  transformed(shape, ({ x, y }) => ({ x: factor * x, y: factor * y }));

describe('against brute force', () => {
  test('plates overlap exactly when they share an area, however the drawing is turned', () => {
    fc.assert(
      fc.property(
        fc.array(plate, { maxLength: 12 }),
        fc.integer({ min: 0, max: 359 }),
        (plates, degrees) => {
          const expected = plates.flatMap((one, i) =>
            plates.some((other) => other !== one && sharedArea(one.points, other.points) > 1e-9)
              ? [i]
              : [],
          );
          const turned = plates.map((shape) =>
            transformed(scaled(shape, 100), rotation({ x: 7000, y: -3000 }, degrees)),
          );
          expect(faultsOf(turned, 'overlap')).toEqual(expected);
        },
      ),
      SEEDED,
    );
  });

  test('a plate is inside a limiter when all of its area is, and across it when some is', () => {
    const star = fc
      .array(fc.integer({ min: 1, max: 6 }), { minLength: 8, maxLength: 8 })
      .map((radii) =>
        vertices(
          ...[
            [2, 0],
            [2, 2],
            [0, 2],
            [-2, 2],
            [-2, 0],
            [-2, -2],
            [0, -2],
            [2, -2],
          ].map(([x, y], i) => [9 + radii[i] * x, 9 + radii[i] * y]),
        ),
      );
    fc.assert(
      fc.property(
        star,
        fc.array(
          plate.filter(({ points }) => area(points) !== 0),
          { maxLength: 8 },
        ),
        (limiter, plates) => {
          const expected = plates.flatMap(({ points }, i) =>
            Math.abs(sharedArea(limiter, points) - Math.abs(area(points))) < 1e-9 ? [i] : [],
          );
          const across = plates.flatMap(({ points }, i) =>
            sharedArea(limiter, points) > 1e-9 && !expected.includes(i) ? [i] : [],
          );
          const shapes = [...plates, newShape('limiter', limiter)].map((shape) =>
            scaled(shape, 100),
          );
          expect(faultsOf(shapes, 'insideLimiter')).toEqual(expected);
          expect(faultsOf(shapes, 'acrossLimiter')).toEqual(across);
        },
      ),
      SEEDED,
    );
  });

  test('a polygon in general position intersects itself exactly when two sides cross', () => {
    const isGeneral = (points) =>
      points.every((c) =>
        sides(points).every(([a, b]) => c === a || c === b || cross(a, b, c) !== 0),
      );
    fc.assert(
      fc.property(
        fc.array(place(30), { minLength: 4, maxLength: 7 }).filter(isGeneral),
        (points) => {
          const crosses = sides(points).some(([a, b]) =>
            sides(points).some(
              ([c, d]) =>
                cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0,
            ),
          );
          expect(faultsOf([scaled(newShape('vessel', points), 100)], 'selfIntersection')).toEqual(
            crosses ? [0] : [],
          );
        },
      ),
      SEEDED,
    );
  });
});

test('a crossing exactly at a corner counts, and a ring drawn with a slit does not', () => {
  const bowTie = vertices([0, 0], [50, 50], [100, 100], [100, 0], [0, 100]);
  const ring = vertices(
    [0, 0],
    [90, 0],
    [90, 90],
    [0, 90],
    [0, 0],
    [20, 20],
    [20, 70],
    [70, 70],
    [70, 20],
    [20, 20],
  );
  expect(
    faultsOf([newShape('vessel', bowTie), newShape('blanket', ring)], 'selfIntersection'),
  ).toEqual([0]);
});

test('curves count as they are drawn, not as their chords or their points', () => {
  // The bulge is 80 t (1 − t) mm beyond R = 100: 15 mm at Z = 25, where the lines through its points reach 10.
  const limiter = newShape(
    'limiter',
    vertices([0, 0], [100, 0], [120, 50, 'curve'], [100, 100], [0, 100]),
  );
  const loops = [114.9, 115, 115.1].map((x) => newShape('loop', vertices([x, 25])));
  expect(faultsOf([...loops, limiter], 'insideLimiter')).toEqual([0]);

  const dented = (depth) =>
    newShape('vessel', vertices([0, 0], [100, 0], [depth, 50, 'curve'], [100, 100], [0, 100]));
  expect(faultsOf([dented(0.1), dented(-0.1)], 'selfIntersection')).toEqual([1]);
});

test('a pile of 20,000 plates is checked without comparing every pair', () => {
  const pile = Array.from({ length: 20_000 }, () => newShape('coil', rectangle(0, 0, 10, 10)));
  expect(faultsOf(pile, 'overlap')).toHaveLength(20_000);
});
