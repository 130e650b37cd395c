import { boundsOf, contains, distanceToOutline, type Point } from '../../geometry/polygon.ts';
import type { Machine } from '../machine/machine.ts';
import { ConductorField } from '../conductors/conductorField.ts';
import { type CurrentProfile, sharedPowerLaw } from '../equilibrium/currentProfile.ts';
import {
  type Equilibrium,
  EquilibriumSolver,
  GRID_ERROR,
  type Guess,
} from '../equilibrium/solver.ts';
import { nearbyXPoints } from '../equilibrium/topology.ts';
import { InputError, orFailure, PlasmaFailure } from '../errors.ts';
import { byRows, type Grid } from '../grid/grid.ts';
import { circuitConductor } from '../machine/machineConductors.ts';
import { domainAround, STANDARD_GRID } from '../machine/machineModel.ts';
import { currentRange } from '../machine/ratings.ts';
import { type BoundaryShape, boundaryOutline, boundaryShape } from '../surfaces/boundaryShape.ts';
import { storedEnergy } from '../surfaces/globalQuantities.ts';
import { rayTracerFor } from '../surfaces/rays.ts';
import { strikePoints } from '../surfaces/wallClearance.ts';
import { geometryOf } from '../transport/geometry.ts';
import { radialGrid } from '../transport/radialGrid.ts';
import { ShapeErrors, type TargetShape } from './shapeErrors.ts';
import { shapeFit } from './shapeFit.ts';

export interface PlasmaTarget extends TargetShape {
  /** The plasma current [A], of either sign. */
  ip: number;
  /** The vacuum field [T] at the middle of the boundary. */
  toroidalField: number;
  /** The share of the current that the pressure drives, and the exponent of the current profile. */
  pressureShare?: number;
  peaking?: number;
  /** A higher cost than `CURRENT_COST` gives up some of the shape for smaller currents. */
  currentCost?: number;
}

export const DEFAULT_PRESSURE_SHARE = 0.25;
export const DEFAULT_PEAKING = 1.1;

/** The result of an inverse solve. It is plain data, so that a worker can post it. */
export interface InverseResult {
  /** The current of each circuit [A], positive along the plasma current. */
  currents: number[];
  grid: Grid;
  /** The flux map [Wb/rad], as [z][r]. */
  psi: Float64Array;
  psiAxis: number;
  psiBoundary: number;
  axis: Point;
  boundary: Point[];
  xPoints: Point[];
  /** The inner and the outer strike point of each half that has an X-point. */
  strikePoints: Record<'upper' | 'lower', Point[]>;
  limited: boolean;
  shape: BoundaryShape;
  q95: number;
  betaP: number;
  li: number;
  /** The root mean square distance [m] of the target's points from the boundary. */
  boundaryError: number;
}

const TOLERANCE = 1e-6;
/** A coil whose ampere-turns equal Ip costs as much as this error of the shape. */
const CURRENT_COST = 3e-3;

/** The major radius R₀ [m] of a target, which is the middle of its boundary. */
export function majorRadiusOf({ boundary }: TargetShape): number {
  const { rMin, rMax } = boundsOf(boundary);
  return (rMin + rMax) / 2;
}

function targetProfile(target: PlasmaTarget): CurrentProfile {
  const { pressureShare = DEFAULT_PRESSURE_SHARE, peaking = DEFAULT_PEAKING } = target;
  return sharedPowerLaw(majorRadiusOf(target), pressureShare, peaking);
}

/**
 * Finds the coil currents, within their limits, that hold a plasma nearest to a target. It keeps its
 * tables and its last plasma, so that following a dragged coil recomputes only that circuit.
 */
export class InverseSolver {
  readonly #gridSize: number;
  #solver?: EquilibriumSolver;
  #limiterKey = '';
  #circuitKeys: string[] = [];
  #last?: Equilibrium;

  constructor(gridSize = STANDARD_GRID) {
    this.#gridSize = gridSize;
  }

  /**
   * Finds the currents and the equilibrium for a target.
   *
   * @throws InputError for a machine or target that cannot be modelled, and PlasmaFailure without a
   * solution
   */
  solve(machine: Machine, target: PlasmaTarget): InverseResult {
    const ip = Math.abs(target.ip);
    if (!(ip > 0)) throw new InputError('The plasma current', 'must not be zero');
    if (!(Math.abs(target.toroidalField) > 0))
      throw new InputError('The toroidal field', 'must not be zero');
    const solver = this.#solverFor(machine);
    const { zMin, zMax } = boundsOf(target.boundary);
    const centre: Point = [majorRadiusOf(target), (zMin + zMax) / 2];
    if (!contains(machine.limiter, ...centre))
      throw new InputError('The plasma outline', 'must have its middle inside the limiter');

    const uses = machine.circuits.map((circuit) => ({
      cost: ((target.currentCost ?? CURRENT_COST) * circuit.referenceTurns) / ip,
      range: currentRange(circuit),
    }));
    const fit = shapeFit(new ShapeErrors(solver, target, ip), uses, ip);
    const profile = targetProfile(target);
    const from = (guess: Guess): Equilibrium =>
      solver.solve(guess, profile, fit, { tolerance: TOLERANCE, settleFor: GRID_ERROR });
    const last = this.#last;
    this.#last = undefined;
    const warm = last && orFailure(() => from(last));
    const state =
      warm && !(warm instanceof PlasmaFailure)
        ? warm
        : from(solver.seedWithin(target.boundary, centre, ip, fit));
    this.#last = state;
    return resultOf(solver, state, target, machine.circuits.length);
  }

  #solverFor(machine: Machine): EquilibriumSolver {
    const { circuits, limiter } = machine;
    if (circuits.length === 0) throw new InputError(machine.name, 'has no coils');
    const limiterKey = JSON.stringify(limiter);
    const circuitKeys = circuits.map(({ coils }) => JSON.stringify(coils));
    const conductors = circuits.map((circuit) => circuitConductor(circuit, machine));
    const domain =
      limiterKey === this.#limiterKey
        ? this.#solver!.domain
        : domainAround(limiter, this.#gridSize);
    if (domain !== this.#solver?.domain) this.#last = undefined;
    if (domain !== this.#solver?.domain || circuits.length !== this.#circuitKeys.length) {
      this.#solver = new EquilibriumSolver(domain, new ConductorField(domain, conductors));
    } else {
      const { field } = this.#solver;
      conductors.forEach(
        (conductor, k) => circuitKeys[k] !== this.#circuitKeys[k] && field.replace(k, conductor),
      );
    }
    this.#limiterKey = limiterKey;
    this.#circuitKeys = circuitKeys;
    return this.#solver;
  }
}

function resultOf(
  solver: EquilibriumSolver,
  state: Equilibrium,
  target: PlasmaTarget,
  circuits: number,
): InverseResult {
  const { domain } = solver;
  const { topology } = state;
  const sign = Math.sign(target.ip);
  const tracer = rayTracerFor(domain, state);
  const shape = boundaryShape(tracer, topology);
  const boundary = boundaryOutline(tracer, topology, 128);
  const { betaP, li } = storedEnergy(domain.grid, state, shape.rGeometric);
  const vacuumF = Math.abs(target.toroidalField) * majorRadiusOf(target);
  const misses = target.boundary.map((point) => distanceToOutline(boundary, point));
  return {
    currents: Array.from(state.currents.subarray(0, circuits)),
    grid: domain.grid,
    psi: byRows(domain.grid, solver.fluxMap(state), sign),
    psiAxis: sign * topology.axis.psi,
    psiBoundary: sign * topology.edge.psi,
    axis: [topology.axis.r, topology.axis.z],
    boundary,
    xPoints: nearbyXPoints(topology).map(({ r, z }) => [r, z]),
    strikePoints: {
      upper: strikePoints(domain, state, 'upper'),
      lower: strikePoints(domain, state, 'lower'),
    },
    limited: topology.limited,
    shape,
    q95: geometryOf(domain, state, vacuumF, radialGrid(8)).q95,
    betaP,
    li,
    boundaryError: Math.hypot(...misses) / Math.sqrt(misses.length),
  };
}
