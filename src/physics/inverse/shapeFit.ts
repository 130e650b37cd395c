import { boundsOf, contains, type Point } from '../../geometry/polygon.ts';
import type { Circuit } from '../machine/machine.ts';
import { MU0, TWO_PI } from '../constants.ts';
import type { EquilibriumSolver, CircuitResponse } from '../equilibrium/solver.ts';
import { InputError } from '../errors.ts';
import { applyStencil, type Stencil } from '../grid/sampler.ts';
import { currentRange } from '../machine/ratings.ts';
import { addScaled, scaled, total } from '../numerics/vectors.ts';
import { BoundedLeastSquares } from './boundedLeastSquares.ts';

export interface TargetShape {
  /** Points [m] around the wanted boundary, about evenly spread. */
  boundary: Point[];
  /** The points of that boundary at which the poloidal field is to vanish. */
  xPoints?: Point[];
  /** A higher cost than `CURRENT_COST` gives up some of the shape for smaller currents. */
  currentCost?: number;
}

/**
 * The weight of the coil currents in the fit. A coil whose ampere-turns equal Ip costs as much as
 * this error of the boundary's flux, in units of μ₀R Ip/2π.
 */
const CURRENT_COST = 3e-3;

/**
 * The coil currents that best make the boundary one flux surface, with no field at the X-points,
 * for a given plasma current. As that pins the boundary, it also steadies the iteration.
 */
export function shapeFit(
  { domain, field }: EquilibriumSolver,
  circuits: readonly Circuit[],
  shape: TargetShape,
  ip: number,
): CircuitResponse {
  const { grid, sampler, limiter } = domain;
  const { rMin, rMax } = boundsOf(shape.boundary);
  const onGrid = ([r, z]: Point): boolean =>
    r > grid.rMin && r < grid.rMax && z > grid.zMin && z < grid.zMax;
  const xPoints = (shape.xPoints ?? []).filter((point) => contains(limiter, ...point));
  const outline = shape.boundary.filter(onGrid);
  if (outline.length < 4) throw new InputError('The plasma outline', 'lies outside the limiter');

  const perFlux = TWO_PI / (MU0 * ip * ((rMin + rMax) / 2));
  const weighted = ({ nodes, weights }: Stencil, factor: number): Stencil => ({
    nodes,
    weights: scaled(weights, factor * perFlux),
  });
  const points = [...outline, ...xPoints];
  const levels = points.map(([r, z]) => sampler.stencil(r, z, 'value'));
  const slopes = xPoints.flatMap(([r, z]) =>
    [sampler.stencil(r, z, 'r'), sampler.stencil(r, z, 'z')].map((slope) =>
      weighted(slope, (rMax - rMin) / 4),
    ),
  );
  // The boundary's flux level is free, so each point is measured against the weighted mean of all.
  const shares = points.map((_, k) => (k < outline.length ? 1 / outline.length : 1));
  const departures = (flux: Float64Array): Float64Array => {
    const mean = total(flux.map((value, k) => value * shares[k])) / (1 + xPoints.length);
    return flux.map((value, k) => (value - mean) * Math.sqrt(shares[k]) * perFlux);
  };

  const count = circuits.length;
  const responses = levels.map((level) => field.response(level));
  const columns = circuits.map((_, k) =>
    departures(Float64Array.from(responses, (response) => response[k])),
  );
  const rows = [
    ...levels.map((_, i) => Float64Array.from(columns, (column) => column[i])),
    ...slopes.map((slope) => field.response(slope).subarray(0, count)),
  ];
  const fit = new BoundedLeastSquares(
    rows,
    circuits.map(
      ({ referenceTurns }) => ((shape.currentCost ?? CURRENT_COST) * referenceTurns) / ip,
    ),
    circuits.map((circuit) => currentRange(circuit)),
  );
  return ({ ownFlux, ip: trialIp }) => {
    const own = Float64Array.from([
      ...departures(Float64Array.from(levels, (level) => applyStencil(level, ownFlux))),
      ...slopes.map((slope) => applyStencil(slope, ownFlux)),
    ]);
    const currents = new Float64Array(field.size);
    addScaled(currents, 1, fit.solve(scaled(own, -ip / trialIp)));
    return { currents, ip };
  };
}
