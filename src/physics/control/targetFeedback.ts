/** Feedback on the plasma current and the shape of the boundary. */
import { type Direction, DIRECTIONS } from '../conductors/conductorField.ts';
import { MU0, TWO_PI } from '../constants.ts';
import { shapeWithStrikes } from '../design/strikeTargets.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { BoundedLeastSquares } from '../inverse/boundedLeastSquares.ts';
import { ShapeErrors } from '../inverse/shapeErrors.ts';
import { currentRange, type Range, ratedCurrent } from '../machine/ratings.ts';
import { addScaled, clamp, dot, scaled } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';
import type { RunContext } from '../run/context.ts';
import type { Controls } from '../run/controls.ts';
import type { Plasma } from '../run/plasma.ts';
import { boundaryOutline } from '../surfaces/boundaryShape.ts';
import { rayTracerFor } from '../surfaces/rays.ts';
import { hasLaggingLoop } from './controlCoils.ts';
import { wallRate } from './wallRate.ts';

/** The shape follows at this share of the wall's rate, which is well below that of the position loops. */
const SPEED = 0.1;
/** One sample corrects about this share of an error of the shape, unless the time step is shorter, and at most this one. */
const GAIN = { usual: 0.125, most: 0.25 };
/** A time step has at most this many samples. */
const MAX_SAMPLES = 256;
/** The current is corrected this many times faster than the shape. */
const CURRENT_SPEED = 2;
/** A departure from the signal by the whole rated current costs as much as this error of the shape. */
const CURRENT_COST = 0.02;
/** The weights of the boundary's flux level, and of a net force on the plasma, beside the shape's errors. */
const WEIGHT = { level: 1, force: 2 };
/** A move of the axis by a minor radius costs as much as this error of the shape. */
const MOVE_COST = 0.05;
/** The correction leaves this share of each rated current to the position loops. */
const RESERVE = 0.02;
const OUTLINE_POINTS = 24;

/** The equations of a least-squares fit, whose unknowns are the currents and then the moves in R and Z. */
class Equations {
  readonly rows: Float64Array[] = [];
  readonly values: number[] = [];
  readonly #circuits: number;

  constructor(circuits: number) {
    this.#circuits = circuits;
  }

  /** Adds `weight` times the equation perAmpere · currents + perR δR + perZ δZ = value. */
  add(weight: number, perAmpere: Float64Array, value: number, perR = 0, perZ = 0): void {
    const circuits = this.#circuits;
    const row = zeros(circuits + DIRECTIONS.length);
    for (let k = 0; k < circuits; k++) row[k] = weight * perAmpere[k];
    row[circuits] = weight * perR;
    row[circuits + 1] = weight * perZ;
    this.rows.push(row);
    this.values.push(weight * value);
  }
}

const hasTarget = ({ target }: Controls): boolean =>
  target?.shape !== undefined || target?.plasmaCurrent !== undefined;

/** L = μ₀R (ln(8R/a√κ) − 2 + ¼) [H], which counts half of a usual internal inductance, as a quick change does. */
const inductanceOf = ({ geometry }: Plasma): number => {
  const { majorRadius, minorRadius, areaElongation } = geometry;
  const radius = minorRadius * Math.sqrt(areaElongation);
  return MU0 * majorRadius * (Math.log((8 * majorRadius) / radius) - 1.75);
};

/**
 * An integral isoflux controller, sampled at least once in each time step, around the fast position loops. It
 * corrects the signals by currents that put no net force on the plasma, and moves the plasma as a
 * whole through the references of those loops.
 */
export class TargetFeedback {
  readonly #context: RunContext;
  readonly #timeStep: number;
  /** What has been added so far to each demand [A] and, last, to the references of R and Z [m]. */
  readonly #corrections: Float64Array;
  /** The array that `#slope` fills. */
  readonly #slopes: Float64Array;
  /** The share of a time step between two samples, and that of an error which one corrects. */
  #sampling?: Record<'share' | 'gain', number>;
  /** The second integral of the current's error [Wb/rad], which finds the loop voltage that the signals lack. */
  #lastingFlux = 0;

  constructor(context: RunContext, timeStep: number) {
    this.#context = context;
    this.#timeStep = timeStep;
    this.#corrections = new Float64Array(context.model.machine.circuits.length + DIRECTIONS.length);
    this.#slopes = new Float64Array(context.model.grid.nodeR.length);
  }

  /** The share of a time step after which these controls need the next sample. It is a power of two. */
  shareOfStep(plasma: Plasma, controls: Controls): number {
    return hasTarget(controls) ? this.#samplingOf(plasma).share : 1;
  }

  /** Takes note of how far a plasma is from the targets of the controls that it has just followed. */
  observe(plasma: Plasma, controls: Controls): void {
    const { target } = controls;
    if (!target || !hasTarget(controls)) return;
    // While a position loop lags, the errors of the shape and the current are its own, and correcting them too makes the plasma sway.
    if (hasLaggingLoop(this.#context.configuration, plasma.equilibrium.saturations)) return;
    const { model, solver } = this.#context;
    const { circuits } = model.machine;
    const { equilibrium } = plasma;
    const { ip, topology } = equilibrium;
    const outline = target.shape
      ? shapeWithStrikes(model.machine.limiter, target.shape, target.strikes)
      : {
          boundary: boundaryOutline(
            rayTracerFor(model.domain, equilibrium),
            topology,
            OUTLINE_POINTS,
          ),
        };
    const errors = new ShapeErrors(solver, outline, ip);
    const missingFlux = (inductanceOf(plasma) * ((target.plasmaCurrent ?? ip) - ip)) / TWO_PI;
    const swing = -CURRENT_SPEED * errors.perFlux * (missingFlux + this.#lastingFlux);
    const change = this.#correction(plasma, controls, errors, swing);
    const { gain } = this.#samplingOf(plasma);
    addScaled(this.#corrections, gain, change);

    // A quarter of the loop's rate damps it critically. The term fades while the coils cannot follow.
    const rate = CURRENT_SPEED * gain;
    const isFollowed = dot(change.subarray(0, circuits.length), errors.rows.at(-1)!) / swing > 0.5;
    this.#lastingFlux += isFollowed ? (rate / 4) * missingFlux : -rate * this.#lastingFlux;
  }

  /**
   * Goes on from the corrections of another run, for the supplies that still impose a current. Without
   * both position loops this feedback is off, and its references would hold the axis artificially.
   */
  takeOver(other: TargetFeedback): void {
    const { supplies, position } = this.#context.configuration;
    if (DIRECTIONS.some((direction) => position[direction].kind !== 'feedback')) return;
    this.#lastingFlux = other.#lastingFlux;
    this.#corrections.set(
      other.#corrections.map((value, k) => (supplies[k]?.kind === 'voltage' ? 0 : value)),
    );
  }

  corrected(controls: Controls): Controls {
    const { position, initial } = this.#context.configuration;
    const corrections = this.#corrections;
    const [r, z] = DIRECTIONS.map((direction, k) => {
      const move = corrections[controls.demands.length + k];
      const asked = controls.axis[direction];
      return move === 0
        ? asked
        : (asked ?? position[direction].reference ?? initial.axis[direction]) + move;
    });
    return {
      ...controls,
      demands: controls.demands.map((demand, k) => demand + corrections[k]),
      axis: { r, z },
    };
  }

  #samplingOf({ equilibrium }: Plasma): Record<'share' | 'gain', number> {
    if (this.#sampling) return this.#sampling;
    const perStep = SPEED * wallRate(this.#context.model, equilibrium) * this.#timeStep;
    const samples = clamp(2 ** Math.round(Math.log2(perStep / GAIN.usual)), 1, MAX_SAMPLES);
    // A machine without a wall has no pace of its own, so it takes that of the time step.
    const gain = Math.min(perStep / samples || GAIN.most, GAIN.most);
    this.#sampling = { share: 1 / samples, gain };
    return this.#sampling;
  }

  /** The change of the corrections that would remove the shape's errors, and move the level by `swing`. */
  #correction(
    plasma: Plasma,
    { target, demands }: Controls,
    errors: ShapeErrors,
    swing: number,
  ): Float64Array {
    const { circuits } = this.#context.model.machine;
    const { equilibrium, geometry } = plasma;
    const { psi, ip, currents } = equilibrium;
    const equations = new Equations(circuits.length);
    const shapeErrors = errors.of(psi);
    const [alongR, alongZ] = DIRECTIONS.map((direction) => errors.of(this.#slope(psi, direction)));
    errors.rows
      .slice(0, -1)
      .forEach((row, k) =>
        equations.add(1, row, target?.shape ? -shapeErrors[k] : 0, -alongR[k], -alongZ[k]),
      );
    equations.add(WEIGHT.level, errors.rows.at(-1)!, swing);
    const perForce = (WEIGHT.force * errors.perFlux * geometry.minorRadius) / ip;
    for (const direction of DIRECTIONS)
      equations.add(perForce, this.#forces(equilibrium, direction), 0);
    // Drawing each current towards its signal also takes lasting efforts off the position loops.
    const costs = circuits.map((circuit) => CURRENT_COST / ratedCurrent(circuit));
    costs.forEach((cost, k) =>
      equations.add(cost / 2, zeros(circuits.length).fill(1, k, k + 1), demands[k] - currents[k]),
    );
    const reach = target?.shape ? Infinity : 0;
    return new BoundedLeastSquares(
      equations.rows,
      [...costs, ...DIRECTIONS.map(() => MOVE_COST / geometry.minorRadius)],
      [...this.#ranges(plasma), ...DIRECTIONS.map(() => ({ min: -reach, max: reach }))],
    ).solve(new Float64Array(equations.values));
  }

  /** How far each current may still move. A saturated supply is not pushed further, so nothing winds up. */
  #ranges({ equilibrium: { currents, saturations = [] } }: Plasma): Range[] {
    const { model, configuration } = this.#context;
    return model.machine.circuits.map((circuit, k) => {
      if (configuration.supplies[k].kind !== 'current') return { min: 0, max: 0 };
      const side = saturations.find((saturation) => saturation.circuit === k)?.side;
      const { min, max } = configuration.hasLimits
        ? currentRange(circuit, 1 - RESERVE)
        : { min: -Infinity, max: Infinity };
      return {
        min: side === -1 ? 0 : Math.min(min - currents[k], 0),
        max: side === 1 ? 0 : Math.max(max - currents[k], 0),
      };
    });
  }

  #stride(direction: Direction): [nodes: number, metres: number] {
    const { nz, dr, dz } = this.#context.model.grid;
    return direction === 'r' ? [nz, dr] : [1, dz];
  }

  /** ∂ψ/∂R or ∂ψ/∂Z on the grid, until the next call. A plasma that moves by δ changes the flux by −δ times this. */
  #slope(psi: Float64Array, direction: Direction): Float64Array {
    const [nodes, metres] = this.#stride(direction);
    const slopes = this.#slopes.fill(0);
    const perFlux = 1 / (2 * metres);
    for (let k = nodes; k < psi.length - nodes; k++)
      slopes[k] = perFlux * (psi[k + nodes] - psi[k - nodes]);
    return slopes;
  }

  /** Σ Iy ∂G/∂R or Σ Iy ∂G/∂Z for each circuit, which is its force on the plasma per ampere, over 2π. */
  #forces({ current }: Equilibrium, direction: Direction): Float64Array {
    const { field, machine } = this.#context.model;
    const [stride, metres] = this.#stride(direction);
    const ahead = field.response(current, stride, machine.circuits.length);
    addScaled(ahead, -1, field.response(current, -stride, machine.circuits.length));
    return scaled(ahead, 1 / (2 * metres));
  }
}
