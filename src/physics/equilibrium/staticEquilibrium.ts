import type { Point } from '../../geometry/polygon.ts';
import { type Direction, DIRECTIONS } from '../conductors/conductorField.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { solveDense } from '../numerics/linearSystems.ts';
import { axisMeasure, type Constraint, constrainsAxis } from './constraints.ts';
import type { CurrentProfile } from './currentProfile.ts';
import { type Equilibrium, type EquilibriumSolver, GRID_ERROR, type Guess } from './solver.ts';
import { forwardResponse, type ConstrainedCurrents } from './forwardResponse.ts';

export interface StaticProblem {
  profile: CurrentProfile;
  ip: number;
  currents: Float64Array;
  /** Of several equilibria, the one whose axis is nearest to this point is meant. */
  hint: Point;
  /** The axis is free in a direction that no constraint sets. */
  constraints?: readonly Constraint[];
  guess?: Guess;
}

export type ConstrainedEquilibrium = Equilibrium & ConstrainedCurrents;

const TOLERANCE = 1e-8;
const MAX_MOVES = 40;

/**
 * The equilibrium in given currents. An elongated plasma runs away from a plain iteration, so its
 * axis is first held by artificial fields and then released. Should that fail, the held axis is
 * walked to where those fields vanish.
 */
export function staticEquilibrium(
  solver: EquilibriumSolver,
  problem: StaticProblem,
): ConstrainedEquilibrium {
  const { profile, ip, currents, hint, constraints = [] } = problem;
  const free = DIRECTIONS.filter((direction) => !constrainsAxis(constraints, direction));
  const heldAt = (targets: number[]) => {
    const artificial = targets.map((target, k) => ({
      measure: axisMeasure(free[k]),
      target,
      currents: solver.field.artificial(free[k]),
    }));
    return forwardResponse(solver, { currents, ip, constraints: [...constraints, ...artificial] });
  };
  const solve = (guess: Guess, targets: number[], tolerance: number): ConstrainedEquilibrium =>
    solver.solve(guess, profile, heldAt(targets), { tolerance, settleFor: GRID_ERROR / 10 });

  const start = free.map((direction) => hint[direction === 'r' ? 0 : 1]);
  const guess = problem.guess ?? solver.seed(hint, ip, heldAt(start));
  if (free.length === 0) return solve(guess, [], TOLERANCE);
  const held = solve(guess, start, 1e-3);

  const { rMin, rMax } = solver.domain.grid;
  const stride = 0.04 * (rMax - rMin);
  const released = orFailure(() => solve(held, [], TOLERANCE));
  if (!(released instanceof PlasmaFailure)) {
    const moved = free.map((direction, k) => released.topology.axis[direction] - start[k]);
    if (Math.hypot(...moved) < 2 * stride) return released;
  }
  const walked = orFailure(() => solve(walk(solve, held, free, stride), [], TOLERANCE));
  if (!(walked instanceof PlasmaFailure)) return walked;
  if (!(released instanceof PlasmaFailure)) return released;
  throw new PlasmaFailure(missingField(held, free));
}

/**
 * Moves the held axis by Newton's method until the artificial fields vanish, in moves of at most
 * `stride` [m].
 */
function walk(
  solve: (guess: Guess, targets: number[], tolerance: number) => ConstrainedEquilibrium,
  start: ConstrainedEquilibrium,
  free: Direction[],
  stride: number,
): ConstrainedEquilibrium {
  const fields = (state: ConstrainedEquilibrium): Float64Array => state.efforts.slice(-free.length);
  const nudge = 0.02 * stride;
  let state = start;
  let targets = free.map((direction) => start.topology.axis[direction]);
  for (let moves = 0; moves < MAX_MOVES; moves++) {
    state = solve(state, targets, 1e-6);
    const here = fields(state);
    const nudged = free.map((_, k) =>
      fields(solve(state, targets.with(k, targets[k] + nudge), 1e-6)),
    );
    const jacobian = free.map((_, i) => nudged.map((there) => (there[i] - here[i]) / nudge));
    const move = solveDense(jacobian, here);
    const length = Math.hypot(...move);
    if (length < nudge) break;
    targets = targets.map((target, k) => target - move[k] * Math.min(stride / length, 1));
  }
  return state;
}

function missingField({ topology, efforts }: ConstrainedEquilibrium, free: Direction[]): string {
  const fields = free.map((direction, k) => {
    const millitesla = 1e3 * efforts[efforts.length - free.length + k];
    return `${millitesla.toPrecision(3)} mT of ${direction === 'r' ? 'vertical' : 'radial'} field`;
  });
  const { r, z } = topology.axis;
  return `the coil currents do not balance the plasma: an axis at R = ${r.toFixed(3)} m, Z = ${z.toFixed(3)} m needs a further ${fields.join(' and ')}`;
}
