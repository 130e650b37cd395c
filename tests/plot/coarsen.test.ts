import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coarsen } from '../../src/model/maps/coarsen.ts';
import {
  borrowValues,
  readRecord,
  recordBytes,
  writeRecord,
} from '../../src/model/maps/overview.ts';
import { extentOf } from '../../src/plot/axis/range.ts';
import { snapped } from '../../src/plot/load/maps.ts';
import { check, linspace, map, number } from './support.ts';

const side = fc.integer({ min: 40, max: 120 });
const share = number(0, 0.999);
const shape = fc.record({ nr: side, nz: side, factor: number(1.05, 9), across: share, up: share });
const bowl = (r: number, z: number) => (r - 1.4) ** 2 + 0.5 * z * z + 0.3 * r;

function reduce({ nr, nz, factor, across, up }, cell?: (value: number) => number) {
  const fine = map(linspace(1, 2, nr), linspace(-1, 1, nz), bowl);
  const i = Math.floor(across * nr);
  const j = Math.floor(up * nz);
  if (cell) fine.values[j * nr + i] = cell(fine.values[j * nr + i]);
  const coarse = coarsen(
    fine,
    [nr, nz].map((count) => Math.ceil(count / factor)),
    extentOf(fine.values),
  );
  const nearest = (axis, place) =>
    Math.round(((axis.length - 1) * (place - axis[0])) / (axis.at(-1) - axis[0]));
  const around = [-1, 0, 1].flatMap((dj) =>
    [-1, 0, 1].map(
      (di) =>
        coarse.values[
          (nearest(coarse.z, fine.z[j]) + dj) * coarse.r.length + nearest(coarse.r, fine.r[i]) + di
        ],
    ),
  );
  return { coarse, around, value: fine.values[j * nr + i] };
}

test('a smooth map keeps its area, its even axes and its values', () => {
  check(
    fc.property(shape, (given) => {
      const { r, z, values } = reduce({ ...given, factor: Math.min(given.factor, 4) }).coarse;
      expect([r[0], r.at(-1), z[0], z.at(-1)]).toEqual([1, 2, -1, 1]);
      expect(r[1] - r[0]).toBeCloseTo(r.at(-1)! - r.at(-2)!, 12);
      const errors = values.map((value, k) =>
        Math.abs(value - bowl(r[k % r.length], z[Math.floor(k / r.length)])),
      );
      expect(Math.max(...errors)).toBeLessThan(1e-3);
    }),
  );
});

test('a hot or a cold cell stays at its place', () => {
  check(
    fc.property(shape, fc.constantFrom(5, -5, 1000), (given, rise) => {
      const { around, value } = reduce(given, (smooth) => smooth + rise);
      const heights = around.filter(Number.isFinite).map((each) => (each - value + rise) / rise);
      expect(Math.max(...heights)).toBeGreaterThan(0.9);
    }),
  );
});

test('one missing cell stays one gap', () => {
  check(
    fc.property(shape, (given) => {
      const { coarse, around } = reduce({ ...given, factor: Math.min(given.factor, 4) }, () => NaN);
      expect(around.some(Number.isNaN)).toBe(true);
      expect(coarse.values.filter(Number.isNaN)).toHaveLength(1);
    }),
  );
});

test('a record keeps its axes and gaps, and its values to 16 bits however far they are from zero', () => {
  const grid = {
    r: linspace(1, 2, 3),
    z: linspace(0, 1, 2),
    values: Float64Array.of(0, 0.1, NaN, 0.77, 1, 0.5).map((x) => 1e9 + x),
  };
  const records = new Uint8Array(2 * recordBytes(3, 2));
  writeRecord(
    records.subarray(0, records.length / 2),
    { ...grid, values: grid.values.map(() => NaN) },
    null,
  );
  writeRecord(records.subarray(records.length / 2), grid, [1e9, 1e9 + 1]);
  const { r, values, offset } = readRecord(records, 1);
  expect([r, offset]).toEqual([grid.r, 1e9]);
  expect([...values]).toEqual(
    [0, 0.1, NaN, 0.77, 1, 0.5].map((x) => (Number.isNaN(x) ? x : expect.closeTo(x, 4.5))),
  );
  expect([...readRecord(records, 0).values].every(Number.isNaN)).toBe(true);

  // Lending one frame's values leaves those of another frame, and of a changed copy, as they are.
  const [empty, filled] = [0, 1].map((index) => readRecord(records, index));
  const flipped = { ...filled, values: filled.values.map((value) => -value) };
  expect(borrowValues(filled)).toEqual(values);
  expect([...borrowValues(empty)].every(Number.isNaN)).toBe(true);
  expect(filled.values).toEqual(values);
  expect(borrowValues(flipped)).toBe(flipped.values);
});

test('a region covers the view, and is at most half as wide again', () => {
  check(
    fc.property(share, number(-6, 0), (start, depth) => {
      const view: [number, number] = [1 + start, 1 + Math.min(1, start + 10 ** depth)];
      const [from, to] = snapped(view, [1, 2]);
      expect(from <= view[0] + 1e-14 && to >= view[1] - 1e-14).toBe(true);
      expect(to - from).toBeLessThanOrEqual(1.501 * (view[1] - view[0]));
    }),
  );
});
