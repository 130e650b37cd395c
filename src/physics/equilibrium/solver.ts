import { boundsOf, distanceToOutline, type Point, type Polygon } from '../../geometry/polygon.ts';
import type { ConductorField } from '../conductors/conductorField.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import type { Domain } from '../grid/domain.ts';
import { nodePoint } from '../grid/grid.ts';
import { Anderson } from '../numerics/anderson.ts';
import { addScaled, indicesUpTo, largestDifference, scaled, total } from '../numerics/vectors.ts';
import type { CriticalPoint } from './criticalPoints.ts';
import type { CurrentProfile } from './currentProfile.ts';
import { type PlasmaCurrent, plasmaCurrent } from './plasmaCurrent.ts';
import { PlasmaRegion } from './plasmaRegion.ts';
import { findTopology, type Topology } from './topology.ts';
import type { Stencil } from '../grid/sampler.ts';

/** The plasma of one iteration, with what the circuits need to know of it. */
export interface Trial {
  axis: Omit<CriticalPoint, 'psi'>;
  ip: number;
  current: Stencil;
  /** The flux of that current alone [Wb/rad]. */
  ownFlux: Float64Array;
  /** The plasma's flux through each conductor, Σ Iy G [Wb/rad]. */
  coupling: Float64Array;
}

export interface Currents {
  /** The currents of the conductors, then the artificial fields; see `ConductorField`. */
  currents: Float64Array;
  /** The plasma current that goes with them [A]. */
  ip: number;
}

/** Gives the currents that go with a trial plasma. Supplies, eddy currents, feedback or a fit decide them. */
export type CircuitResponse<R extends Currents = Currents> = (trial: Trial) => R;

/** Spreads a current `ip` [A] over the region that a trial flux `psi` encloses. */
export type CurrentLaw = (
  region: PlasmaRegion,
  ip: number,
  topology: Topology,
  psi: Float64Array,
) => PlasmaCurrent;

export interface Guess {
  /** The total flux [Wb/rad]. It is complete only on the domain's `nearNodes`; see `fluxMap`. */
  psi: Float64Array;
  ip: number;
  topology: { axis: { r: number; z: number } };
}

export interface Equilibrium extends Guess, Currents {
  topology: Topology;
  profile: CurrentProfile;
  current: PlasmaCurrent;
  coupling: Float64Array;
}

export interface Convergence {
  /** The largest change of ψ in an iteration, relative to the plasma's flux span. */
  tolerance: number;
  /** Whether the last solve was of nearly the same problem, so that its Jacobian can be reused. */
  similar?: boolean;
  /**
   * A residual to settle for once the iteration keeps stalling, as it can where the boundary passes
   * from one X-point or wall point to another.
   */
  settleFor?: number;
}

/** The error of the standard grid itself, relative to the flux span. */
export const GRID_ERROR = 1e-3;
const MAX_ITERATIONS = 80;
/** Above this residual the map is too far from linear to extrapolate. */
const LINEAR_RESIDUAL = 0.1;
const MAX_RETREATS = 6;
/**
 * The map has a kink where the boundary passes from one X-point or wall point to another. Differences
 * from both sides of it mislead, so they are dropped after this many iterations without progress.
 */
const STALL_ITERATIONS = 7;

/**
 * The free-boundary Grad–Shafranov equation, as the fixed point of
 * ψ → plasma region → current → its flux → the response of the circuits → ψ.
 */
export class EquilibriumSolver {
  readonly domain: Domain;
  readonly field: ConductorField;
  /** How often the fixed-point map has been evaluated, which measures the cost. */
  evaluations = 0;
  readonly #region: PlasmaRegion;
  readonly #anderson: Anderson;
  readonly #ownFlux: Float64Array;
  readonly #iterates: Float64Array[];
  /** The unknowns are ψ and, last, the current, as the flux μ₀R₀Ip/2π so that it weighs the same. */
  readonly #fluxPerAmpere: number;

  constructor(domain: Domain, field: ConductorField) {
    this.domain = domain;
    this.field = field;
    this.#region = new PlasmaRegion(domain);
    this.#anderson = new Anderson(domain.nearNodes.length + 1);
    this.#iterates = [0, 1, 2].map(() => new Float64Array(domain.nearNodes.length + 1));
    this.#fluxPerAmpere = 1e-7 * (domain.grid.rMin + domain.grid.rMax);
    this.#ownFlux = new Float64Array(domain.isInside.length);
  }

  /**
   * Iterates from a guess to the equilibrium.
   *
   * @throws PlasmaFailure if the plasma is lost on the way, or the iteration does not converge
   */
  solve<R extends Currents>(
    guess: Guess,
    profile: CurrentProfile,
    respond: CircuitResponse<R>,
    convergence: Convergence,
  ): Equilibrium & R {
    return { profile, ...this.iterate(guess, this.lawOf(profile), respond, convergence) };
  }

  /** The current of a p′ and an FF′ that keep their form. */
  lawOf(profile: CurrentProfile): CurrentLaw {
    return (region, ip, { span }) => plasmaCurrent(this.domain.grid, region, profile, ip, span);
  }

  /** Works like `solve`, for a current whose profile is chosen anew in each iteration. */
  iterate<R extends Currents>(
    guess: Guess,
    law: CurrentLaw,
    respond: CircuitResponse<R>,
    { tolerance, similar = false, settleFor = 0 }: Convergence,
  ): Omit<Equilibrium, 'profile'> & R {
    const { nearNodes } = this.domain;
    const psi = guess.psi.slice();
    const last = nearNodes.length;
    const fluxPerAmpere = this.#fluxPerAmpere;
    const [x, image, lastGood] = this.#iterates;
    this.#pack(psi, x);
    x[last] = guess.ip * fluxPerAmpere;
    let { axis } = guess.topology;
    let retreats = 0;
    let progress = { residual: Infinity, iteration: 0 };
    this.#anderson.restart(similar);
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      this.#unpack(x, psi);
      const ip = x[last] / fluxPerAmpere;
      const outcome = orFailure(() => this.#evaluate(psi, ip, axis, law, respond, image));
      if (outcome instanceof PlasmaFailure) {
        if (iteration === 0 || ++retreats > MAX_RETREATS) throw outcome;
        for (let k = 0; k <= last; k++) x[k] = (x[k] + lastGood[k]) / 2;
        this.#anderson.restart(false);
        continue;
      }
      const { topology, current, coupling, response } = outcome;
      image[last] = response.ip * fluxPerAmpere;
      axis = topology.axis;
      const residual = largestDifference(x, image) / topology.span;
      if (residual < tolerance || (residual < settleFor && iteration >= 3 * STALL_ITERATIONS)) {
        // The image is the flux that the currents really make, which the next step's circuits need.
        this.#unpack(image, psi);
        current.weights = scaled(current.weights, response.ip / ip);
        return {
          psi,
          topology: findTopology(this.domain, psi, axis),
          current,
          coupling: scaled(coupling, response.ip / ip),
          ...response,
        };
      }
      lastGood.set(x);
      const isStalled = iteration - progress.iteration >= STALL_ITERATIONS;
      if (isStalled || residual < progress.residual / 2) progress = { residual, iteration };
      if (isStalled || residual > LINEAR_RESIDUAL) this.#anderson.restart(false);
      this.#anderson.advance(x, image);
    }
    throw new PlasmaFailure('the force balance does not converge');
  }

  /**
   * The iterate that would have followed the equilibrium that `solve` has just given. It is nearer to
   * the fixed point, so that it is the better one to extrapolate from.
   */
  nextIterate({ psi: solved, topology }: Equilibrium): Guess {
    const [x, image] = this.#iterates;
    const psi = solved.slice();
    this.#anderson.advance(x, image);
    this.#unpack(x, psi);
    return { psi, ip: x[x.length - 1] / this.#fluxPerAmpere, topology };
  }

  /** A first guess with a round, parabolic current about `centre`, well clear of the limiter. */
  seed(centre: Point, ip: number, respond: CircuitResponse): Guess {
    const { grid, limiter } = this.domain;
    const radius = Math.max(
      0.7 * distanceToOutline(limiter, centre),
      2 * Math.max(grid.dr, grid.dz),
    );
    return this.#seedEllipse(centre, [radius, radius], ip, respond);
  }

  /** A first guess with a parabolic current that fills most of an outline's width and height. */
  seedWithin(outline: Polygon, centre: Point, ip: number, respond: CircuitResponse): Guess {
    const { rMin, rMax, zMin, zMax } = boundsOf(outline);
    return this.#seedEllipse(centre, [0.45 * (rMax - rMin), 0.42 * (zMax - zMin)], ip, respond);
  }

  #seedEllipse(centre: Point, semiAxes: Point, ip: number, respond: CircuitResponse): Guess {
    const { grid, insideNodes, sampler } = this.domain;
    const density = (node: number): number => {
      const [r, z] = nodePoint(grid, node);
      return 1 - ((r - centre[0]) / semiAxes[0]) ** 2 - ((z - centre[1]) / semiAxes[1]) ** 2;
    };
    const nodes = insideNodes.filter((node) => density(node) > 0);
    const shape = Float64Array.from(nodes, density);
    const current = { nodes, weights: scaled(shape, ip / total(shape)) };
    const ownFlux = this.#ownFlux;
    this.domain.plasmaFlux(current, ownFlux);
    const [r, z] = centre;
    sampler.at(ownFlux, r, z);
    const axis = { r, z, hessian: sampler.hessian() };
    const coupling = this.field.response(current);
    const { currents } = respond({ axis, ip, current, ownFlux, coupling });
    return { psi: this.fluxMap({ current, currents }), ip, topology: { axis } };
  }

  /** The total flux [Wb/rad] on the whole grid. */
  fluxMap({ current, currents }: { current: Stencil; currents: Float64Array }): Float64Array {
    const psi = new Float64Array(this.#ownFlux.length);
    this.domain.plasmaFlux(current, psi);
    addScaled(psi, 1, this.field.flux(indicesUpTo(psi.length), currents));
    return psi;
  }

  #pack(psi: Float64Array, x: Float64Array): void {
    const { nearNodes } = this.domain;
    for (let k = 0; k < nearNodes.length; k++) x[k] = psi[nearNodes[k]];
  }

  #unpack(x: Float64Array, psi: Float64Array): void {
    const { nearNodes } = this.domain;
    for (let k = 0; k < nearNodes.length; k++) psi[nearNodes[k]] = x[k];
  }

  /** Evaluates the fixed-point map once, and writes the new flux on the near nodes to `image`. */
  #evaluate<R extends Currents>(
    psi: Float64Array,
    ip: number,
    near: { r: number; z: number },
    law: CurrentLaw,
    respond: CircuitResponse<R>,
    image: Float64Array,
  ): Pick<Equilibrium, 'topology' | 'current' | 'coupling'> & { response: R } {
    const { domain, field } = this;
    const region = this.#region;
    const ownFlux = this.#ownFlux;
    this.evaluations++;
    const topology = findTopology(domain, psi, near);
    region.find(psi, topology);
    const current = law(region, ip, topology, psi);
    domain.plasmaFlux(current, ownFlux);
    const coupling = field.response(current);
    const response = respond({ axis: topology.axis, ip, current, ownFlux, coupling });
    if (!(response.ip > 0)) throw new PlasmaFailure('the plasma current has fallen to zero');

    const { nearNodes } = domain;
    sumFluxes(
      image,
      nearNodes,
      response.ip / ip,
      ownFlux,
      field.flux(nearNodes, response.currents),
    );
    return { topology, current, coupling, response };
  }
}

// Long loops are functions of their own, so that the engine optimises a few lines and not the whole
// iteration.
function sumFluxes(
  out: Float64Array,
  nodes: Int32Array,
  factor: number,
  onGrid: Float64Array,
  onNodes: Float64Array,
): void {
  for (let k = 0; k < nodes.length; k++) out[k] = factor * onGrid[nodes[k]] + onNodes[k];
}
