import type { Point } from '../../geometry/polygon.ts';
import type { MapFrame } from '../../model/graphs/arrays.ts';
import type { InverseResult } from '../../physics/inverse/inverseSolver.ts';
import { isolines } from '../../plot/maps/contours.ts';

/** Each line is a list of pairs of R and Z [m]. */
export interface FluxLines {
  surfaces: number[][];
  separatrix: number[][];
}

const NORMALISED_LEVELS = [0.05, 0.2, 0.4, 0.6, 0.8, 1.1, 1.25, 1.5, 1.8, 2.2];

export function fluxLinesOf({
  grid,
  psi,
  psiAxis,
  psiBoundary,
  boundary,
  limited,
}: InverseResult): FluxLines {
  const values = Float32Array.from(psi, (flux) => (flux - psiAxis) / (psiBoundary - psiAxis));
  const map: MapFrame = { kind: 'map', r: grid.r, z: grid.z, values, offset: 0 };
  const closed: Point[] = [...boundary, boundary[0]];
  return {
    surfaces: NORMALISED_LEVELS.flatMap((level) => isolines(map, level)),
    separatrix: limited ? [closed.flat()] : isolines(map, 1),
  };
}
