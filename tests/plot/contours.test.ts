import { expect, test } from 'vitest';
import { fluxSpan, separatrix } from '../../src/plot/layered/equilibrium.ts';
import { isClosed, pointsOf, signedArea } from '../../src/plot/layered/outlines.ts';
import { revolve } from '../../src/plot/layered/revolve.ts';
import { isolines, regionAbove } from '../../src/plot/maps/contours.ts';
import { linspace, map } from './support.ts';

const bowl = (r, z) => (r - 1.7) ** 2 + (z - 0.2) ** 2;

test.each([
  ['even', linspace(1, 2.6, 65), linspace(-1, 1, 81)],
  [
    'uneven',
    linspace(1, Math.sqrt(2.6), 65).map((r) => r * r),
    linspace(-1, 1, 161).map((z) => z * Math.abs(z)),
  ],
])('an isoline lies where the value is, on %s axes', (_, r, z) => {
  const lines = isolines(map(r, z, bowl), 0.25);
  expect(lines.map(isClosed)).toEqual([true]);
  for (const point of pointsOf(lines[0])) expect(Math.sqrt(bowl(...point))).toBeCloseTo(0.5, 3);
});

test('an isoline ends at the edge of the map and at missing nodes, and follows neither', () => {
  const slope = (r, z) => (Math.abs(z) < 0.01 && r > 1.25 ? NaN : r);
  const lines = isolines(map(linspace(1, 2, 11), linspace(-1, 1, 21), slope), 1.55);
  expect(lines).toHaveLength(2);
  for (const [r] of lines.flatMap(pointsOf)) expect(r).toBeCloseTo(1.55, 6);
});

test('a filled region reaches the edge of the map and no further', () => {
  const [ring] = regionAbove(
    map(linspace(1, 2, 11), linspace(-1, 1, 21), (r) => r),
    1.55,
  );
  expect(Math.abs(signedArea(ring))).toBeCloseTo(0.45 * 2, 6);
});

test('without stored values, the flux span is read off the map at the axis and the boundary', () => {
  const flux = map(linspace(1, 2.6, 81), linspace(-1, 1, 101), bowl);
  const outlines = [
    { layer: 'axis', points: [1.7, 0.2] },
    { layer: 'boundary', points: [2.2, 0.2, 1.7, 0.7] },
  ];
  expect(fluxSpan(flux, outlines, []).map((value) => Number(value.toFixed(5)))).toEqual([0, 0.25]);
  expect(fluxSpan(flux, [], [])).toBeUndefined();
  expect(separatrix(flux, outlines, 'Wb/rad', [0, 0.25])[0].label).toContain('no X-point');
});

test('the separatrix passes through the X-point', () => {
  const saddle = map(linspace(1, 2, 41), linspace(-1, 1, 41), (r, z) => (r - 1.5) ** 2 - z * z + 3);
  const lines = separatrix(saddle, [{ layer: 'xPoints', points: [1.5, 0] }], 'Wb/rad');
  for (const [r, z] of lines.flatMap(({ points }) => pointsOf(points)))
    expect(Math.abs(Math.abs(r - 1.5) - Math.abs(z))).toBeLessThan(0.02);
  expect(lines[0].label).toBe('Separatrix: 3 Wb/rad');
});

test('a revolved outline has the area that Pappus gives, and normals that point outwards', () => {
  const { positions, normals, indices } = revolve([2, 0, 2, 1, 3, 1, 3, 0, 2, 0], 180, false);
  const vertex = (i) => [...positions.subarray(3 * i, 3 * i + 3)];
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vertex(indices[i + corner]));
    const [u, v] = [b, c].map((point) => point.map((value, k) => value - a[k]));
    area +=
      Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]) /
      2;
  }
  expect(area / (4 * Math.PI * 2.5)).toBeCloseTo(1, 2);
  for (let i = 0; i < positions.length / 3; i++) {
    const [x, y, z] = vertex(i).map((value, k) => value + 0.01 * normals[3 * i + k]);
    expect(Math.max(Math.abs(Math.hypot(x, y) - 2.5), Math.abs(z - 0.5))).toBeGreaterThan(0.505);
  }
});
