/** The vertical instability of a plasma that moves as a rigid body. It takes microseconds, and is good for trends. */
import type { CircuitStep } from '../conductors/circuits.ts';
import { TWO_PI } from '../constants.ts';
import { dot } from '../numerics/vectors.ts';
import type { Equilibrium, EquilibriumSolver } from './solver.ts';

export interface RigidBalance {
  /** The force that drives a shift, over the one with which eddy currents resist it. It is 1 at the growth rate. */
  drive: number;
  /** How the resisting force grows with the rate, d ln F / d ln γ. */
  elasticity: number;
  /** The force with which eddy currents resist a shift [N/m]. */
  stiffness: number;
}

/**
 * The forces on a shift that grows at the rate γ = 1/`step.dt`. With g = ∂Φ/∂Z the change of the
 * plasma's flux through the conductors, the driving force is I · ∂²Φ/∂Z², and the resisting one
 * gᵀ (M + R/γ)⁻¹ g.
 */
export function rigidBalance(
  { field, domain }: EquilibriumSolver,
  step: CircuitStep,
  { current, coupling, currents }: Equilibrium,
): RigidBalance {
  const { count, resistance } = step.circuits;
  // The next node in the grid lies one cell higher, so these are changes per cell.
  const up = field.response(current, 1);
  const down = field.response(current, -1);
  const slope = up.subarray(0, count).map((flux, k) => (TWO_PI * (flux - down[k])) / 2);
  const curvature = up
    .subarray(0, count)
    .map((flux, k) => TWO_PI * (flux - 2 * coupling[k] + down[k]));
  const eddies = step.solve(slope, new Float64Array(field.size));
  const resisting = dot(slope, eddies);
  const heat = dot(
    resistance,
    eddies.map((current) => current * current),
  );
  return {
    drive: dot(curvature, currents) / resisting,
    elasticity: (step.dt * heat) / resisting,
    stiffness: resisting / domain.grid.dz ** 2,
  };
}
