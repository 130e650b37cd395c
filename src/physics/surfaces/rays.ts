import type { Point } from '../../geometry/polygon.ts';
import { TWO_PI } from '../constants.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import type { Domain } from '../grid/domain.ts';
import { Sampler } from '../grid/sampler.ts';

/** A flux map that is largest on its axis, and has fallen by `span` at the boundary. */
export interface NestedFlux {
  psi: Float64Array;
  topology: Pick<Equilibrium['topology'], 'axis' | 'span'>;
}

const COARSE_RAYS = 16;
const COARSE_ANGLE = TWO_PI / COARSE_RAYS;

/**
 * Finds flux surfaces along rays from the axis: (R, Z) = axis + s (cos θ, stretch · sin θ).
 * This takes the surfaces to be star-shaped, as all but bean-shaped plasmas are.
 */
export class RayTracer {
  /**
   * This factor on Z spreads the rays evenly over an elongated plasma. An area element is stretch ·
   * s ds dθ.
   */
  readonly stretch: number;
  /** The direction of the ray. */
  alongR = 1.5;
  alongZ = 0.5;
  /** The values at the last crossing: s [m], dψₙ/ds [1/m] and |∇ψ|² [(Wb/rad/m)²]. */
  distance = 0.5;
  slope = 0.5;
  gradientSquared = 0.5;
  /** The tracer has a sampler of its own, which keeps its cell from one crossing to the next. */
  readonly #sampler: Sampler;
  readonly #state: NestedFlux;
  readonly #cell: number;
  readonly #mostSteps: number;
  /** ψₙ at the last crossing, or 0 on a new ray. */
  #level = 0.5;
  /** The boundary's distance along each of `COARSE_RAYS` rays, or 0 until it is needed. */
  readonly #coarseDistances = new Float64Array(COARSE_RAYS);

  constructor({ grid }: Pick<Domain, 'grid'>, state: NestedFlux, stretch: number) {
    this.#sampler = new Sampler(grid);
    this.#state = state;
    this.stretch = stretch;
    this.#cell = Math.min(grid.dr, grid.dz / stretch);
    this.#mostSteps =
      60 + Math.ceil((grid.rMax - grid.rMin + (grid.zMax - grid.zMin) / stretch) / this.#cell);
  }

  aim(angle: number): void {
    this.alongR = Math.cos(angle);
    this.alongZ = this.stretch * Math.sin(angle);
    this.distance = 0;
    this.#level = 0;
  }

  /** Moves outwards along the ray to the surface at `level` of ψₙ. */
  advanceTo(level: number): void {
    this.#cross(level, this.#firstGuess(level), 1e-4);
  }

  /** The point of the boundary at this angle. */
  boundaryAt(angle: number): Point {
    const { axis } = this.#state.topology;
    const ray = Math.floor(angle / COARSE_ANGLE);
    const past = angle - ray * COARSE_ANGLE;
    const before = this.#coarseDistance(ray);
    const after = this.#coarseDistance(ray + 1);
    // The chord between two points of a convex boundary lies just inside it.
    const chord =
      (before * after * Math.sin(COARSE_ANGLE)) /
      (before * Math.sin(past) + after * Math.sin(COARSE_ANGLE - past));
    this.aim(angle);
    this.#cross(1, chord, 2e-3);
    return [axis.r + this.distance * this.alongR, axis.z + this.distance * this.alongZ];
  }

  #coarseDistance(anyRay: number): number {
    const ray = ((anyRay % COARSE_RAYS) + COARSE_RAYS) % COARSE_RAYS;
    if (this.#coarseDistances[ray] === 0) {
      this.aim(ray * COARSE_ANGLE);
      // The first surface only leads the way.
      this.#cross(0.25, this.#firstGuess(0.25), 1);
      this.#cross(1, this.#firstGuess(1), 2e-3);
      this.#coarseDistances[ray] = this.distance;
    }
    return this.#coarseDistances[ray];
  }

  /**
   * Finds the crossing of `level` beyond the last one, by Newton's method from the distance `guess`.
   *
   * @param lastMove The step, in cells, after which it stops. The slope is taken before that step.
   */
  #cross(level: number, guess: number, lastMove: number): void {
    const { alongR, alongZ } = this;
    const sampler = this.#sampler;
    const cell = this.#cell;
    const { psi, topology } = this.#state;
    const { axis, span } = topology;
    let inner = this.distance;
    let outer = Infinity;
    let s = guess;
    for (let step = 0; step < this.#mostSteps; step++) {
      const psiN = (axis.psi - sampler.next(psi, axis.r + s * alongR, axis.z + s * alongZ)) / span;
      const slope = -(sampler.gradientR * alongR + sampler.gradientZ * alongZ) / span;
      this.slope = slope;
      // Past an X-point ψₙ falls again, and that is outside too.
      if (psiN > level || (slope <= 0 && psiN > 0.9 * level)) outer = s;
      else inner = s;
      const move = slope > 0 ? (level - psiN) / slope : Infinity;
      if (Math.abs(move) < lastMove * cell) {
        s += move;
        break;
      }
      if (outer - inner < 1e-4 * cell) break;
      s += Math.min(move, 2 * cell);
      if (!(s > inner && s < outer)) s = (inner + outer) / 2;
    }
    this.distance = s;
    this.#level = level;
    this.gradientSquared = sampler.gradientR ** 2 + sampler.gradientZ ** 2;
  }

  /**
   * Guesses the next crossing, since √ψₙ is nearly linear along a ray. The guess falls short, so
   * that it cannot pass an X-point.
   */
  #firstGuess(level: number): number {
    if (this.#level === 0) {
      const { axis, span } = this.#state.topology;
      const { rr, rz, zz } = axis.hessian;
      const curvature = -(
        rr * this.alongR ** 2 +
        2 * rz * this.alongR * this.alongZ +
        zz * this.alongZ ** 2
      );
      return Math.min(Math.sqrt((2 * level * span) / curvature), 8 * this.#cell);
    }
    const move = (2 * (Math.sqrt(level * this.#level) - this.#level)) / this.slope;
    return this.distance + (move > 0 ? Math.min(move, 4 * this.#cell) : this.#cell);
  }
}

/**
 * A tracer whose stretch is the elongation of the current, which changes smoothly from step to
 * step.
 */
export function rayTracerFor(domain: Domain, state: Equilibrium): RayTracer {
  const { nodeR, nodeZ } = domain.grid;
  const { nodes, weights } = state.current;
  const { axis } = state.topology;
  let radial = 0;
  let vertical = 0;
  for (let k = 0; k < nodes.length; k++) {
    const awayR = nodeR[nodes[k]] - axis.r;
    const awayZ = nodeZ[nodes[k]] - axis.z;
    radial += Math.abs(weights[k]) * awayR * awayR;
    vertical += Math.abs(weights[k]) * awayZ * awayZ;
  }
  return new RayTracer(domain, state, Math.sqrt(vertical / radial));
}
