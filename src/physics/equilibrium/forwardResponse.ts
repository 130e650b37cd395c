import type { CircuitStep } from '../conductors/circuits.ts';
import type { Direction } from '../conductors/conductorField.ts';
import { TWO_PI } from '../constants.ts';
import { PlasmaFailure } from '../errors.ts';
import { applyStencil, type Stencil } from '../grid/sampler.ts';
import type { Saturation } from '../machine/ratings.ts';
import { solveDense } from '../numerics/linearSystems.ts';
import { addScaled, dot, scaled } from '../numerics/vectors.ts';
import type { Constraint } from './constraints.ts';
import { determinant } from './criticalPoints.ts';
import type { EquilibriumSolver, Currents, CircuitResponse, Trial } from './solver.ts';

/**
 * The plasma as one loop, from Poynting's theorem:
 * Σ (Iy/Ip) 2π (ψ − ψ_before) + dt (resistance · Ip − drive) = 0.
 */
export interface PlasmaLoop {
  psiBefore: Float64Array;
  dt: number;
  /** The plasma's resistance [Ω] when its current is distributed like this one. */
  resistance: (current: Stencil) => number;
  /** The voltage [V] by which the bootstrap current lowers the resistive drop. */
  drive: number;
}

export interface Conditions {
  /** The currents if there were no plasma and no effort. */
  currents: Float64Array;
  /**
   * The circuits' time step, which is given only if the plasma induces currents in the conductors.
   */
  step?: CircuitStep;
  /** The plasma current [A], or the equation that sets it. */
  ip: number | PlasmaLoop;
  constraints: readonly Constraint[];
}

export interface ConstrainedCurrents extends Currents {
  /** The effort of each constraint's actuator. */
  efforts: Float64Array;
  /** The supplies that are at a rating. */
  saturations?: readonly Saturation[];
}

/**
 * A linear equation, Σ factors · unknowns = value. The first unknown is Ip over the trial's Ip, and
 * the others are the efforts.
 */
interface Equation {
  factors: number[];
  value: number;
}

/**
 * Solves the forward problem inside each iteration. Given the shape of the plasma current, the
 * circuits, Ip and the feedback are linear, and are solved together. The wall then steadies the
 * iteration as it steadies the plasma, and the feedback has no delay that would limit the time
 * step.
 */
export function forwardResponse(
  { domain, field }: EquilibriumSolver,
  { currents: base, step, ip, constraints }: Conditions,
): CircuitResponse<ConstrainedCurrents> {
  const none = new Float64Array(field.size);
  return (trial) => {
    const induced = step ? step.solve(scaled(trial.coupling, -TWO_PI), none) : none;
    /** The equation "a measure is zero", from the trial plasma's own part and the part of each current. */
    const linear = (own: number, response: Float64Array): Equation => ({
      factors: [
        own + dot(response, induced),
        ...constraints.map((constraint) => dot(response, constraint.currents)),
      ],
      value: -dot(response, base),
    });
    const vanishing = (measure: Stencil, response = field.response(measure)): Equation =>
      linear(applyStencil(measure, trial.ownFlux), response);

    const equations = [
      typeof ip === 'number'
        ? { factors: [1, ...constraints.map(() => 0)], value: ip / trial.ip }
        : loopEquation(ip, trial, vanishing(trial.current, trial.coupling)),
    ];
    const { r, z } = trial.axis;
    let gradient: Record<Direction, Equation> | undefined;
    for (const [k, { measure, target, compliance = 0 }] of constraints.entries()) {
      let equation: Equation;
      if (measure.kind === 'flux') equation = vanishing(measure.stencil);
      else if (measure.kind === 'circuit') {
        const { circuit, weights, plasmaWeight } = measure;
        equation = linear(plasmaWeight * trial.coupling[circuit], weights);
      } else {
        gradient ??= {
          r: vanishing(domain.sampler.stencil(r, z, 'r')),
          z: vanishing(domain.sampler.stencil(r, z, 'z')),
        };
        equation = axisEquation(measure.direction, trial, gradient);
      }
      equation.value += target;
      equation.factors[k + 1] -= compliance;
      equations.push(equation);
    }
    const unknowns = solveDense(
      equations.map((equation) => equation.factors),
      equations.map((equation) => equation.value),
    );
    if (!unknowns.every(Number.isFinite))
      throw new PlasmaFailure('the control coils cannot move the axis');

    const efforts = unknowns.subarray(1);
    const currents = base.slice();
    addScaled(currents, unknowns[0], induced);
    constraints.forEach((constraint, k) => addScaled(currents, efforts[k], constraint.currents));
    return { currents, ip: unknowns[0] * trial.ip, efforts };
  };
}

/**
 * The plasma's circuit equation. It adds the other terms to `linkage`, which is the equation Σ Iy ψ
 * = 0.
 */
function loopEquation(loop: PlasmaLoop, { current, ip }: Trial, linkage: Equation): Equation {
  const perVolt = (loop.dt * ip) / TWO_PI;
  linkage.factors[0] += perVolt * loop.resistance(current) * ip;
  linkage.value += perVolt * loop.drive + applyStencil(current, loop.psiBefore);
  return linkage;
}

/**
 * The equation "this coordinate of the axis is zero". The new axis lies one Newton step, −H⁻¹∇ψ,
 * from the trial's, and at convergence that step is zero.
 */
function axisEquation(
  direction: Direction,
  { axis }: Trial,
  gradient: Record<Direction, Equation>,
): Equation {
  const { rr, rz, zz } = axis.hessian;
  const scale = 1 / determinant(axis.hessian);
  const byR = scale * (direction === 'r' ? -zz : rz);
  const byZ = scale * (direction === 'r' ? rz : -rr);
  return {
    factors: gradient.r.factors.map((factor, k) => byR * factor + byZ * gradient.z.factors[k]),
    value: byR * gradient.r.value + byZ * gradient.z.value - axis[direction],
  };
}
