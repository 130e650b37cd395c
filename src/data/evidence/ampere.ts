/** Measures a flux map: its current by Ampère's law, its magnetic axis and its flux surfaces. */
import { contains, type Point } from '../../geometry/polygon.ts';
import { MU0 } from '../../physics/constants.ts';
import type { Grid } from '../graphs/frames.ts';
import { interpolate } from '../mapping/misfits.ts';

const RAY_COUNT = 64;

const cellOf = (axis: Float64Array): number =>
  (axis[axis.length - 1] - axis[0]) / (axis.length - 1);

/**
 * Returns the current [A] inside a closed curve, for a map in Wb/rad. It is positive where the flux
 * rises outwards, and NaN where the curve leaves the map.
 *
 *   μ₀ I = ∮ (∇ψ · n) / R dl
 */
export function enclosedCurrent(grid: Grid, curve: Point[]): number {
  const dr = cellOf(grid.r) / 2;
  const dz = cellOf(grid.z) / 2;
  let circulation = 0;
  let area = 0;
  curve.forEach(([fromR, fromZ], i) => {
    const [toR, toZ] = curve[(i + 1) % curve.length];
    area += fromR * toZ - toR * fromZ;
    const cells = Math.hypot((toR - fromR) / dr, (toZ - fromZ) / dz);
    const pieces = Math.min(64, Math.ceil(cells));
    for (let piece = 0.5; piece < pieces; piece++) {
      const r = fromR + ((toR - fromR) * piece) / pieces;
      const z = fromZ + ((toZ - fromZ) * piece) / pieces;
      const alongR = (interpolate(grid, r + dr, z) - interpolate(grid, r - dr, z)) / (2 * dr);
      const alongZ = (interpolate(grid, r, z + dz) - interpolate(grid, r, z - dz)) / (2 * dz);
      circulation += (alongR * (toZ - fromZ) - alongZ * (toR - fromR)) / pieces / r;
    }
  });
  return (Math.sign(area) * circulation) / MU0;
}

/** Finds the node inside a boundary whose flux differs most from that of the boundary. */
export function axisWithin(grid: Grid, boundary: Point[], level: number): Point | undefined {
  const stride = Math.ceil(Math.max(grid.r.length, grid.z.length) / 128);
  let axis: Point | undefined;
  let depth = 0;
  for (let j = 0; j < grid.z.length; j += stride) {
    for (let i = 0; i < grid.r.length; i += stride) {
      const here = Math.abs(grid.values[j * grid.r.length + i] - level);
      if (!(here > depth) || !contains(boundary, grid.r[i], grid.z[j])) continue;
      axis = [grid.r[i], grid.z[j]];
      depth = here;
    }
  }
  return axis;
}

/** Traces the flux surface at a level around the axis. It returns undefined if that is not closed. */
export function surfaceAround(grid: Grid, [r0, z0]: Point, level: number): Point[] | undefined {
  const step = Math.min(cellOf(grid.r), cellOf(grid.z)) / 4;
  const side = Math.sign(interpolate(grid, r0, z0) - level);
  const surface: Point[] = [];
  for (let ray = 0; ray < RAY_COUNT && step > 0; ray++) {
    const angle = (2 * Math.PI * ray) / RAY_COUNT;
    let point: Point = [r0, z0];
    let distance = side * (interpolate(grid, ...point) - level);
    for (let steps = 0; distance > 0 && steps < 1e5; steps++) {
      point = [point[0] + step * Math.cos(angle), point[1] + step * Math.sin(angle)];
      distance = side * (interpolate(grid, ...point) - level);
    }
    if (!(distance <= 0)) return undefined;
    surface.push(point);
  }
  return side && surface.length > 0 ? surface : undefined;
}
