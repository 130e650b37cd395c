/** Settles the flux on axis and at the boundary, which a G-EQDSK gives twice, against its map. */
import type { Grid } from '../graphs/frames.ts';
import { interpolate } from '../mapping/misfits.ts';
import type { Header, Levels } from './geqdskHeader.ts';

export interface Outline {
  r: Float64Array;
  z: Float64Array;
}

/** Interpolation on a coarse grid is off by less than this share of the flux from axis to boundary. */
export const MAX_LEVEL_MISFIT = 0.05;

function medianAlong(map: Grid, { r, z }: Outline): number {
  const flux = r.map((radius, i) => interpolate(map, radius, z[i])).filter(Number.isFinite);
  return flux.sort()[flux.length >> 1] ?? NaN;
}

/** Returns how far the levels are from the map, as a share of the flux between them. */
export function levelMisfit(levels: Levels, map: Grid, boundary: Outline): number {
  const atAxis = Math.abs(interpolate(map, levels.rmaxis, levels.zmaxis) - levels.simag);
  const atBoundary = Math.abs(medianAlong(map, boundary) - levels.sibry) || 0;
  const misfit = Math.max(atAxis, atBoundary) / Math.abs(levels.sibry - levels.simag);
  return Number.isNaN(misfit) ? Infinity : misfit;
}

/** Writers zero or swap either copy. The first is taken unless only the second fits the map. */
export function settleLevels({ first, second }: Header, map: Grid, boundary: Outline): Levels {
  const { rmaxis, zmaxis } = first.rmaxis > 0 || !(second.rmaxis > 0) ? first : second;
  const copies = [first, second].map(({ simag, sibry }) => ({ rmaxis, zmaxis, simag, sibry }));
  const [firstMisfit, secondMisfit] = copies.map((levels) => levelMisfit(levels, map, boundary));
  const isSecondRight = firstMisfit > MAX_LEVEL_MISFIT && secondMisfit < firstMisfit / 4;
  return copies[Number(isSecondRight)];
}
