/** How an equilibrium changes with the currents around it and its own, while its profiles are frozen to the flux. */
import { Matrix, solve } from 'ml-matrix';
import { type Direction, DIRECTIONS } from '../conductors/conductorField.ts';
import { axisMeasure } from '../equilibrium/constraints.ts';
import { forwardResponse } from '../equilibrium/forwardResponse.ts';
import { trialDisplacement } from '../equilibrium/linearResponse.ts';
import { type Equilibrium, EquilibriumSolver } from '../equilibrium/solver.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { tabulate } from '../numerics/vectors.ts';
import type { FrozenCurrent } from '../run/frozenCurrent.ts';
import type { Plasma } from '../run/plasma.ts';

/** A trial current bends the flux across the plasma by this share of its span, and a trial Ip differs by as much. */
const TRIAL_SIZE = 3e-3;
/** Near the axis, a trial current is at most this share of the current that flows there. */
const MAX_CORE_CHANGE = 0.05;

/** A change of a conductor's current [A], of the current inside a cell face [A], of Ip [A] or of the place at which the axis is held [m]. */
interface Change {
  conductor?: number;
  face?: number;
  ip?: true;
  direction?: Direction;
  size: number;
}

/**
 * The derivatives of `observe` by each conductor's current, by the current that has diffused in
 * through each inner face and, last, by Ip. They are central differences of free-boundary equilibria,
 * so the plasma is deformable. An unstable plasma cannot be solved while it is free. Its axis is
 * therefore held by artificial fields, and then moved, in the linear equations, to where those vanish.
 *
 * @param observe Takes an equilibrium, and how much more current than before it has inside each cell face [A].
 * @throws PlasmaFailure
 */
export function sensitivities(
  { domain, field, circuits }: MachineModel,
  { equilibrium: state, profiles }: Plasma,
  frozen: FrozenCurrent,
  observe: (state: Equilibrium, gained: Float64Array) => number[],
): Matrix {
  // A solver remembers its last problem, so that of the run is left alone.
  const solver = new EquilibriumSolver(domain, field);
  const { axis, span } = state.topology;

  /** The two artificial fields, and then the observations. */
  function responseTo({ conductor, face, ip, direction }: Change, by: number): number[] {
    const respond = forwardResponse(solver, {
      currents: state.currents.map((current, k) => current + (k === conductor ? by : 0)),
      ip: state.ip + (ip ? by : 0),
      constraints: DIRECTIONS.map((way) => ({
        measure: axisMeasure(way),
        target: axis[way] + (way === direction ? by : 0),
        currents: field.artificial(way),
      })),
    });
    const diffused = (gained: Float64Array): Float64Array =>
      face === undefined ? gained : gained.with(face, gained[face] + by);
    const changed = solver.iterate(state, frozen.law(diffused), respond, {
      tolerance: 1e-6,
      settleFor: 1e-4,
    });
    const gained = diffused(frozen.frozenTo(changed).gained);
    return [...changed.efforts, ...observe({ ...state, ...changed }, gained)];
  }

  function derivatives(changes: Change[]): Matrix {
    const columns = changes.map((change) => {
      const below = responseTo(change, -change.size);
      return responseTo(change, change.size).map(
        (above, k) => (above - below[k]) / (2 * change.size),
      );
    });
    return new Matrix(columns).transpose();
  }

  function trialCurrent(conductor: number): Change {
    const flux = field.flux(
      state.current.nodes,
      tabulate(field.size, (k) => Number(k === conductor)),
    );
    return { conductor, size: (TRIAL_SIZE * span) / (Math.max(...flux) - Math.min(...flux)) };
  }

  const byCurrents = derivatives([
    ...Array.from({ length: circuits.count }, (_, k) => trialCurrent(k)),
    ...Array.from(profiles.enclosed.subarray(1, -1), (inside, k) => ({
      face: k + 1,
      size: Math.min(TRIAL_SIZE * state.ip, MAX_CORE_CHANGE * Math.abs(inside)),
    })),
    { ip: true, size: TRIAL_SIZE * state.ip },
  ]);
  const size = trialDisplacement(domain.grid);
  const byAxis = derivatives(DIRECTIONS.map((direction) => ({ direction, size })));
  const fields = (all: Matrix): Matrix => all.subMatrix(0, 1, 0, all.columns - 1);
  const freed = byCurrents.sub(byAxis.mmul(solve(fields(byAxis), fields(byCurrents))));
  return freed.subMatrix(2, freed.rows - 1, 0, freed.columns - 1);
}
