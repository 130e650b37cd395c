import type { CircuitResponse } from '../equilibrium/solver.ts';
import type { Range } from '../machine/ratings.ts';
import { addScaled, scaled } from '../numerics/vectors.ts';
import { BoundedLeastSquares } from './boundedLeastSquares.ts';
import type { ShapeErrors } from './shapeErrors.ts';

/** What the fit may do with a circuit. */
export interface CircuitUse {
  /** The error of the shape that one ampere is worth. */
  cost: number;
  range: Range;
}

/**
 * The coil currents that best make the boundary one flux surface, with no field at the X-points,
 * for a given plasma current. As that pins the boundary, it also steadies the iteration.
 */
export function shapeFit(
  errors: ShapeErrors,
  uses: readonly CircuitUse[],
  ip: number,
): CircuitResponse {
  // The level of the boundary's flux is free.
  const fit = new BoundedLeastSquares(
    errors.rows.slice(0, -1),
    uses.map(({ cost }) => cost),
    uses.map(({ range }) => range),
  );
  return ({ ownFlux, ip: trialIp }) => {
    const currents = new Float64Array(errors.rows[0].length);
    addScaled(currents, 1, fit.solve(scaled(errors.of(ownFlux), -ip / trialIp)));
    return { currents, ip };
  };
}
