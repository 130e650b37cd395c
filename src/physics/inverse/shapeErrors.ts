/** How far a flux map is from having a target as its boundary, as linear measures of the flux. */
import { boundsOf, contains, type Point } from '../../geometry/polygon.ts';
import type { ConductorField } from '../conductors/conductorField.ts';
import { MU0, TWO_PI } from '../constants.ts';
import type { EquilibriumSolver } from '../equilibrium/solver.ts';
import { InputError } from '../errors.ts';
import { applyStencil, type Stencil } from '../grid/sampler.ts';
import { addScaled, dot, scale, scaled, tabulate, total } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';

export interface TargetShape {
  /** Points [m] around the wanted boundary, about evenly spread. */
  boundary: Point[];
  /** The points of that boundary at which the poloidal field is to vanish. */
  xPoints?: Point[];
  /** How much each X-point counts, from 0 to 1. Without this, each counts fully. */
  xPointWeights?: number[];
  /** More points that are to have the boundary's flux. A weight of 1 counts as much as the whole boundary. */
  anchors?: { point: Point; weight: number }[];
}

/**
 * The errors are the departures of the boundary's flux from its mean, and the field at the X-points.
 * The last measure is that mean itself, the level. All are in units of μ₀R Ip/2π, in which an error
 * of 0.01 moves the boundary by about 1.4 % of its minor radius.
 */
export class ShapeErrors {
  /** The measures per Wb/rad. */
  readonly perFlux: number;
  /** For each measure, what a unit of each current of `ConductorField` adds to it. */
  readonly rows: Float64Array[];
  /** The flux at each point, and then the two slopes at each X-point. */
  readonly #stencils: Stencil[];
  readonly #shares: Float64Array;

  constructor({ domain, field }: EquilibriumSolver, shape: TargetShape, ip: number) {
    const { grid, sampler, limiter } = domain;
    const { rMin, rMax } = boundsOf(shape.boundary);
    const outline = shape.boundary.filter(
      ([r, z]) => r > grid.rMin && r < grid.rMax && z > grid.zMin && z < grid.zMax,
    );
    if (outline.length < 4) throw new InputError('The plasma outline', 'lies outside the limiter');
    const nulls = (shape.xPoints ?? [])
      .map((point, k) => ({ point, weight: shape.xPointWeights?.[k] ?? 1 }))
      .filter(({ point }) => contains(limiter, ...point));

    const anchors = [...nulls, ...(shape.anchors ?? [])];

    this.perFlux = TWO_PI / (MU0 * ip * ((rMin + rMax) / 2));
    this.#shares = Float64Array.from([
      ...outline.map(() => 1 / outline.length),
      ...anchors.map(({ weight }) => weight ** 2),
    ]);
    this.#stencils = [
      ...[...outline, ...anchors.map(({ point }) => point)].map((point) =>
        sampler.stencil(...point, 'value'),
      ),
      ...nulls.flatMap(({ point, weight }) =>
        [sampler.stencil(...point, 'r'), sampler.stencil(...point, 'z')].map(
          ({ nodes, weights }) => ({
            nodes,
            weights: scaled(weights, (weight * (rMax - rMin)) / 4),
          }),
        ),
      ),
    ];
    this.rows = this.#rowsOf(field);
  }

  /** The measures of a flux map [Wb/rad]. */
  of(psi: Float64Array): Float64Array {
    const shares = this.#shares;
    const count = this.#stencils.length;
    const values = new Float64Array(count + 1);
    for (let k = 0; k < count; k++) values[k] = this.perFlux * applyStencil(this.#stencils[k], psi);
    const level = dot(shares, values) / total(shares);
    for (let k = 0; k < shares.length; k++) values[k] = (values[k] - level) * Math.sqrt(shares[k]);
    values[count] = level;
    return values;
  }

  /** The measures of a vector of currents. */
  ofCurrents(currents: Float64Array): Float64Array {
    return tabulate(this.rows.length, (row) => dot(this.rows[row], currents));
  }

  /** Works like `of`, for the flux maps of all unit currents at once. */
  #rowsOf(field: ConductorField): Float64Array[] {
    const shares = this.#shares;
    const rows = this.#stencils.map((stencil) => field.response(stencil));
    for (const row of rows) scale(row, this.perFlux);
    const level = zeros(field.size);
    const allShares = total(shares);
    for (let k = 0; k < shares.length; k++) addScaled(level, shares[k] / allShares, rows[k]);
    for (let k = 0; k < shares.length; k++) {
      addScaled(rows[k], -1, level);
      scale(rows[k], Math.sqrt(shares[k]));
    }
    return [...rows, level];
  }
}
