/** Measures of how unlike a plasma a frame is. Each is small when the axes are in the right order. */
import type { Series } from '../../model/graphs/arrays.ts';
import { spanOf } from '../graphs/arrays.ts';
import type { Frames, Grid } from '../graphs/frames.ts';
import { bisect } from '../graphs/order.ts';

/** Interpolates a map bilinearly. It returns NaN outside the grid. */
export function interpolate({ r, z, values }: Grid, atR: number, atZ: number): number {
  const i = bisect(r, (value) => value > atR) - 1;
  const j = bisect(z, (value) => value > atZ) - 1;
  if (i < 0 || j < 0 || i >= r.length - 1 || j >= z.length - 1) return NaN;
  const u = (atR - r[i]) / (r[i + 1] - r[i]);
  const v = (atZ - z[j]) / (z[j + 1] - z[j]);
  const along = (row: number): number =>
    values[row * r.length + i] * (1 - u) + values[row * r.length + i + 1] * u;
  return along(j) * (1 - v) + along(j + 1) * v;
}

export const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** Returns the standard deviation of ψ along the boundary, as a share of its span over the map. */
export function boundarySpread(grid: Grid, boundary: Frames, time: number): number {
  const index = Math.min(
    boundary.count() - 1,
    bisect(boundary.times() ?? new Float64Array(), (t) => t >= time),
  );
  const [frame] = boundary.read(index, 1);
  const [{ x, y }] = frame.kind === 'lines' ? frame.series : [];
  const along = Array.from(x, (r, i) => interpolate(grid, r, y[i])).filter(Number.isFinite);
  const [min, max] = spanOf(grid.values) ?? [0, 0];
  const level = mean(along);
  return along.length < 8
    ? NaN
    : Math.sqrt(mean(along.map((psi) => (psi - level) ** 2))) / (max - min);
}

/**
 * Measures how far the most nearly current-free quarter of the map is from a vacuum field, where
 *
 *   Δ*ψ = ∂²ψ/∂R² − (1/R) ∂ψ/∂R + ∂²ψ/∂Z² = 0
 */
export function vacuumResidual({ r, z, values }: Grid): number {
  const shares: number[] = [];
  for (let j = 1; j < z.length - 1; j++) {
    for (let i = 1; i < r.length - 1; i++) {
      const at = (di: number, dj: number): number => values[(j + dj) * r.length + i + di];
      const dr = (r[i + 1] - r[i - 1]) / 2;
      const dz = (z[j + 1] - z[j - 1]) / 2;
      const terms = [
        (at(1, 0) - 2 * at(0, 0) + at(-1, 0)) / dr ** 2,
        (at(-1, 0) - at(1, 0)) / (2 * dr * r[i]),
        (at(0, 1) - 2 * at(0, 0) + at(0, -1)) / dz ** 2,
      ];
      shares.push(Math.abs(mean(terms)) / mean(terms.map(Math.abs)));
    }
  }
  const sorted = Float64Array.from(shares.filter(Number.isFinite)).sort();
  return sorted[Math.floor(sorted.length / 4)] ?? NaN;
}

/** Returns the gap between the ends of a curve, as a share of its size. A boundary is closed, or nearly. */
export function openness({ x, y }: Series): number {
  const [minR, maxR] = spanOf(x) ?? [0, 0];
  const [minZ, maxZ] = spanOf(y) ?? [0, 0];
  const size = Math.hypot(maxR - minR, maxZ - minZ);
  return size > 0 ? Math.hypot(x[0] - x[x.length - 1], y[0] - y[y.length - 1]) / size : 1;
}

/** Returns the outermost value of a profile, as a share of its innermost. */
export function edgeShare({ y }: Series): number {
  const values = y.filter(Number.isFinite);
  return Math.abs(values[values.length - 1] / values[0]);
}
