import type { PlasmaShape } from '../plasmaShape.ts';
import type { Position } from './curves.ts';

const SAMPLES = 201;

/**
 * The point of the plasma's outline at the angle θ:
 *
 *   (R + a (f c − δ s²), Z + a κ s), with s = sin θ and c = cos θ
 *
 * δ and κ run linearly in s from their lower to their upper value. The factor f = X|c| − (X − 1)c²
 * sharpens a half towards an X-point, and is 1 where its severity X is 0.
 */
export function plasmaPoint(shape: PlasmaShape, theta: number): Position {
  const s = Math.sin(theta);
  const c = Math.cos(theta);
  const blend = (lower: number, upper: number): number => lower + ((upper - lower) * (s + 1)) / 2;
  const severity = s >= 0 ? shape.upperXPointSeverity : shape.lowerXPointSeverity;
  const f = severity === 0 ? 1 : severity * Math.abs(c) - (severity - 1) * c ** 2;
  return {
    x:
      shape.R +
      shape.a * (f * c - blend(shape.lowerTriangularity, shape.upperTriangularity) * s ** 2),
    y: shape.Z + shape.a * blend(shape.lowerElongation, shape.upperElongation) * s,
  };
}

/** The plasma's outline as points, of which the last repeats the first. */
export const plasmaOutline = (shape: PlasmaShape): Position[] =>
  Array.from({ length: SAMPLES }, (_, i) => plasmaPoint(shape, (2 * Math.PI * i) / (SAMPLES - 1)));
