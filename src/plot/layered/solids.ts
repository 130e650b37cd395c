/**
 * Builds the cut-away torus. Each layer is swept further than those around it, so that all can be
 * seen.
 */
import { polygonContains } from 'd3-polygon';
import { isClosed, pointsOf, signedArea } from './outlines.ts';
import type { Feature, LayerId, Solid } from './picture.ts';
import { revolve } from './revolve.ts';

const SWEEP_DEGREES: Partial<Record<LayerId, number>> = {
  vessel: 180,
  limiter: 180,
  coils: 200,
  boundary: 205,
};
const MIN_SURFACE_SWEEP_DEGREES = 225;
const MAX_SURFACE_SWEEP_DEGREES = 315;
const MAX_SURFACES = 5;

/**
 * Picks a few of the closed contours around the magnetic axis and inside the boundary, from the
 * outside in.
 */
function nestedSurfaces(features: Feature[]): Feature[] {
  const axis = features.find(({ layer }) => layer === 'axis')?.points;
  const boundary = features.find(({ layer }) => layer === 'boundary')?.points;
  const area = (line: number[]): number => Math.abs(signedArea(line));
  const surfaces = features
    .filter(({ layer, points }) => layer === 'contours' && isClosed(points))
    .filter(({ points }) => !axis || polygonContains(pointsOf(points), [axis[0], axis[1]]))
    .filter(
      ({ points }) =>
        !boundary ||
        (area(points) < 0.98 * area(boundary) &&
          polygonContains(pointsOf(boundary), [points[0], points[1]])),
    )
    .sort((a, b) => area(b.points) - area(a.points));
  const stride = Math.ceil(surfaces.length / MAX_SURFACES);
  return surfaces.filter((_, i) => (surfaces.length - 1 - i) % stride === 0);
}

/** Revolves the features of one file into solids. */
export function solidsOf(features: Feature[]): Solid[] {
  const sweepRange = MAX_SURFACE_SWEEP_DEGREES - MIN_SURFACE_SWEEP_DEGREES;
  const surfaces = nestedSurfaces(features).map(({ points, ...feature }, i, all) => ({
    ...feature,
    ...revolve(
      points,
      MIN_SURFACE_SWEEP_DEGREES + (sweepRange * i) / Math.max(1, all.length - 1),
      i === all.length - 1,
    ),
  }));
  const outlines = features.flatMap(({ points, ...feature }) => {
    const sweep = SWEEP_DEGREES[feature.layer];
    return sweep ? [{ ...feature, ...revolve(points, sweep, feature.layer === 'coils') }] : [];
  });
  return [...surfaces, ...outlines];
}
