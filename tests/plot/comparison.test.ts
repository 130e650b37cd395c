import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  distanceRms,
  mapDifference,
  seriesDifference,
  seriesRms,
} from '../../src/plot/compare/difference.ts';
import { flatten } from '../../src/plot/text/richText.ts';
import { card, check, frames, linspace, map, number, series, trace } from './support.ts';

const profile = (x, y) => ({ kind: 'lines', series: [series(x, y)] });

test('a constant offset is found across any two time bases', () => {
  const times = fc
    .uniqueArray(fc.integer({ min: 1, max: 999 }), { maxLength: 30 })
    .map((inner) => [0, ...inner.sort((a, b) => a - b), 1000]);
  check(
    fc.property(times, times, number(-50, 50), (a, b, offset) => {
      const difference = seriesDifference(
        series(a, (t) => 3 * t + offset),
        series(b, (t) => 3 * t),
      );
      expect(seriesRms(difference)).toBeCloseTo(Math.abs(offset), 9);
    }),
  );
});

test('the RMS weighs time, not samples', () => {
  const ramp = series([...linspace(0, 0.1, 500), 1], (t) => t);
  expect(seriesRms(ramp)).toBeCloseTo(1 / Math.sqrt(3), 12);
  expect(seriesRms(ramp, [0.5, 0.75])).toBeCloseTo(
    Math.sqrt((0.75 ** 3 - 0.5 ** 3) / 3 / 0.25),
    12,
  );
});

test('a spike of the reference between two samples of the other file is in the difference', () => {
  const { x, y } = seriesDifference(
    series([0, 10], [0, 0]),
    series([-1, 4, 5, 6, 12], [0, 0, 7, 0, 0]),
  );
  expect([[...x], [...y]]).toEqual([
    [0, 4, 5, 6, 10],
    [0, 0, -7, 0, 0],
  ]);
});

test('nothing is made up in a gap, and a descending coordinate is no obstacle', () => {
  const { y } = seriesDifference(
    series([3, 2, 1, 0], [5, 5, 5, 5]),
    series([0, 1, 2, 3], [1, NaN, 1, 1]),
  );
  expect([...y]).toEqual([4, NaN, 4, 4]);
});

test('maps on different grids differ where they overlap', () => {
  const plane = (r, z) => 2 * r - 3 * z + r * z;
  const { values } = mapDifference(
    map([1, 2, 4], [0, 1], (r, z) => plane(r, z) + 0.5),
    map([0.5, 1.2, 3], [-1, 0.3, 2], plane),
  );
  expect([...values].map((value) => Number(value.toFixed(5)))).toEqual([
    0.5,
    0.5,
    NaN,
    0.5,
    0.5,
    NaN,
  ]);
});

test('two boundaries are as far apart as their radii', () => {
  const circle = (radius, count) =>
    series(
      linspace(0, 2 * Math.PI, count).map((a) => radius * Math.cos(a)),
      linspace(0, 2 * Math.PI, count).map((a) => radius * Math.sin(a)),
    );
  expect(distanceRms(circle(1.1, 37), circle(1, 721), true)).toBeCloseTo(0.1, 4);
});

test('a shift and a flip bring a file onto the reference', () => {
  const files = {
    reference: trace(series(linspace(0, 1, 11), (t) => 1e6 * t)),
    other: trace(series(linspace(10, 11, 7), (t) => -1e6 * (t - 10) - 2e4)),
  };
  const { remarks, scene } = card('IP', files, {
    referenceId: 'reference',
    shifts: { other: -10 },
    flips: { other: true },
  });
  expect(remarks).toEqual(['other: RMS difference 20 kA']);
  expect(scene.marks.map(({ name }) => flatten(name))).toEqual([
    'other (minus reference, sign flipped, shifted −10 s)',
  ]);
});

test('what cannot be compared says why, and the files stay overlaid', () => {
  const against = (key, other, reference) =>
    card(key, { reference, other }, { referenceId: 'reference' });
  const early = trace(series([0, 1], [0, 0]));
  const apart = against('IP', trace(series([2, 3], [0, 0])), early);
  expect(apart.remarks).toEqual(['other: no overlap with the reference here']);
  expect(apart.scene.marks).toHaveLength(2);
  expect(against('IP', { ...early, decimated: true }, early).remarks[0]).toContain('zoom in');

  const over = (label) =>
    frames([0], [profile([0, 1], [1, 2])], {
      extra_dimension: { unit: '1', assumed: false, label },
    });
  const mixed = against('TE', over('psi_N'), over('rho'));
  expect(mixed.remarks[0]).toContain('coordinate');
  expect(mixed.scene.x.label).toBe('rho or psi_N');
});

test('each file shows its own nearest frame, and the legend gives the times where they differ', () => {
  const at = (times) =>
    frames(
      times,
      times.map((time) => profile([0, 1], [time, time])),
    );
  const { scene } = card('TE', { a: at([0, 0.5, 1]), b: at([0, 0.3, 0.9]) }, { time: 0.5 });
  expect(scene.marks.map((mark) => [flatten(mark.name), mark.series.y[0]])).toEqual([
    ['a (0.5 s)', 0.5],
    ['b (0.3 s)', 0.3],
  ]);
});

test('twenty signals, or twenty files, each have a line of their own', () => {
  const lines = Array.from({ length: 20 }, (_, i) => series([0, 1], [i, i], `coil ${i}`));
  const separate = Object.fromEntries(lines.map((line) => [line.name, trace(line)]));
  for (const files of [{ shot: trace(...lines) }, separate]) {
    const { marks } = card('IP', files).scene;
    expect(new Set(marks.map(({ colour, dash }) => `${colour} ${dash}`)).size).toBe(20);
    expect(marks.slice(0, 7).flatMap(({ dash }) => dash)).toEqual([]);
  }
});
