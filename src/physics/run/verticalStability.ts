import { CircuitStep } from '../conductors/circuits.ts';
import { TWO_PI } from '../constants.ts';
import {
  type Deflection,
  MAX_GROWTH_RATE,
  MIN_GROWTH_RATE,
  type OperatingPoint,
  verticalGrowthRate,
  verticalResistance,
} from '../equilibrium/linearResponse.ts';
import { type RigidBalance, rigidBalance } from '../equilibrium/rigidShift.ts';
import { nearbyXPoints, normalisedFlux } from '../equilibrium/topology.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { interpolateLinear } from '../numerics/interpolation.ts';
import { clamp } from '../numerics/vectors.ts';
import { thermalPressure } from '../transport/profiles.ts';
import type { RunContext } from './context.ts';
import { FrozenCurrent } from './frozenCurrent.ts';
import type { Plasma } from './plasma.ts';

export function operatingPoint(
  { probingSolver, model, supplies }: RunContext,
  plasma: Plasma,
): OperatingPoint {
  const { equilibrium, balance } = plasma;
  const frozen = new FrozenCurrent(model.domain, plasma);
  return {
    solver: probingSolver,
    state: equilibrium,
    circuits: model.circuits,
    driven: supplies.driven,
    plasmaResistance: () => balance.ohmic.resistance,
    currentLaw: (time) => frozen.lawOver(time),
  };
}

/** The flux inside the plasma per ampere stands for its internal inductance. */
const peaking = ({ geometry, equilibrium }: Plasma): number => geometry.span / equilibrium.ip;

/** The thermal pressure on the axis over Ip² stands for the poloidal beta. */
const betaOf = ({ profiles, equilibrium }: Plasma): number =>
  thermalPressure(profiles)[0] / equilibrium.ip ** 2;

/** The share of Ip inside ρ = 0.9. The rest grows with a pedestal, and hardly shows in the internal inductance. */
const coreShare = ({ geometry, profiles: { enclosed } }: Plasma): number =>
  interpolateLinear(geometry.cellFaces, enclosed, 0.9) / enclosed[enclosed.length - 1];

/** With a second X-point within 0.005 of the boundary in ψₙ, the growth rate hangs on the balance, and is measured twice as often. */
function isNearDoubleNull({ equilibrium: { topology } }: Plasma): boolean {
  const [, second] = nearbyXPoints(topology);
  return second !== undefined && normalisedFlux(topology, second.psi) < 1.005;
}

/** Relative changes of a plasma. That of the position is in minor radii, and that of the edge current in Ip. */
type Change = Record<'elongation' | 'peaking' | 'edgeCurrent' | 'beta' | 'position', number>;

/** The growth rate is measured again after one of these changes, which a rigid model partly misses. */
const MAX_UNMEASURED: Change = {
  elongation: 0.01,
  peaking: 0.015,
  edgeCurrent: 0.01,
  beta: 0.15,
  position: 0.05,
};
/**
 * Below this elasticity the eddy currents are near the most that they can give. The growth rate then
 * answers a small change with a large one, so it is measured more often.
 */
const AMPLE_ELASTICITY = 0.3;
/** The controllers are tuned again after one of these, or after this relative change of the growth rate. */
const MAX_UNTUNED: Change = {
  elongation: 0.04,
  peaking: 0.15,
  edgeCurrent: Infinity,
  beta: Infinity,
  position: 0.25,
};
const MAX_UNTUNED_RATE = 0.25;
/** A growth rate is followed along the rigid model for at most this share of it, and this many steps. */
const MAX_EXTRAPOLATION = { share: 0.05, steps: 40 };
/** The steps between two measurements start at this many, and are then chosen so that the rigid model misses by this share. */
const PACE = { firstSteps: 4, miss: 0.025 };
/** A step of Newton's method is the last if it corrects the growth rate by less than this share. */
const MAX_CORRECTION = 0.05;
/** A growth rate that this many secants do not find is searched for. */
const MAX_SECANTS = 3;
/** A plasma with no growth rate to follow is watched at this rate [1/s], for this change of its drive. */
const WATCH = { rate: 100, change: 0.02 };
/** A measurement that has failed is tried again after this many steps. */
const RETRY_STEPS = 5;
const SEARCH_ACCURACY = 0.02;

function hasChanged(then: Plasma, now: Plasma, most: Change, share = 1): boolean {
  const a = then.equilibrium.topology.axis;
  const b = now.equilibrium.topology.axis;
  return (
    Math.abs(now.geometry.areaElongation / then.geometry.areaElongation - 1) >
      share * most.elongation ||
    Math.abs(peaking(now) / peaking(then) - 1) > share * most.peaking ||
    Math.abs(coreShare(now) - coreShare(then)) > share * most.edgeCurrent ||
    Math.abs(betaOf(now) / betaOf(then) - 1) > share * most.beta ||
    Math.hypot(a.r - b.r, a.z - b.z) > share * most.position * then.geometry.minorRadius
  );
}

interface Measurement {
  plasma: Plasma;
  /** The growth rate [1/s], if the plasma could be linearised. */
  rate?: number;
  /** The circuits at that rate, and the balance of a rigid plasma at it. */
  step: CircuitStep;
  rigid: RigidBalance;
}

const isFollowable = (rate?: number): rate is number =>
  rate !== undefined && rate > 0 && rate < Infinity;

/**
 * Keeps the growth rate up to date. A measurement on the deformable plasma costs as much as a few
 * steps, so between two of them the rate follows the trend of a rigid plasma.
 */
export class VerticalStability {
  /** The growth rate [1/s], as `verticalGrowthRate` gives it. It is undefined if the plasma could not be linearised. */
  growthRate?: number;
  readonly #context: RunContext;
  readonly #deflection: Deflection = {};
  #measured?: Measurement;
  #stepsSinceMeasured = 0;
  #trustedSteps = PACE.firstSteps;
  #tuned?: Measurement;

  constructor(context: RunContext) {
    this.#context = context;
  }

  /** Brings the growth rate to this plasma. @returns whether the plasma has changed enough for new gains */
  follow(plasma: Plasma): boolean {
    if (this.#measured && this.#extrapolate(this.#measured, plasma)) return false;
    const now = this.#measure(plasma);
    const then = this.#tuned;
    if (isFollowable(now.rate) && isFollowable(this.growthRate)) {
      const miss = Math.abs(Math.log(now.rate / this.growthRate));
      const most = Math.min(2 * this.#trustedSteps, MAX_EXTRAPOLATION.steps);
      this.#trustedSteps = clamp((this.#stepsSinceMeasured * PACE.miss) / miss, 1, most);
    }
    this.#measured = now;
    this.#stepsSinceMeasured = 0;
    this.growthRate = now.rate;
    const hasNewRate =
      isFollowable(now.rate) &&
      Math.abs(now.rate - (then?.rate ?? 0)) > MAX_UNTUNED_RATE * now.rate;
    // Gains for a plasma that nothing slows have the wrong sign once it is stable.
    const hasBecomeStable = then?.rate === Infinity && now.rate === 0;
    if (then && !hasNewRate && !hasBecomeStable && !hasChanged(then.plasma, plasma, MAX_UNTUNED))
      return false;
    this.#tuned = now;
    return true;
  }

  /** Moves the growth rate along the rigid model. @returns whether the result can be trusted */
  #extrapolate({ plasma: then, rate, step, rigid }: Measurement, now: Plasma): boolean {
    this.#stepsSinceMeasured++;
    if (rate === undefined && this.#stepsSinceMeasured >= RETRY_STEPS) return false;
    const { drive } = rigidBalance(this.#context.solver, step, now.equilibrium);
    // Without eddy currents the drive is not finite, and there is no trend to follow.
    if (!isFollowable(rate)) {
      const most = rate === undefined ? MAX_UNTUNED : MAX_UNMEASURED;
      return !(Math.abs(drive - rigid.drive) > WATCH.change || hasChanged(then, now, most));
    }
    // The plasma's deformation adds to the rigid drive, so that the two together come to 1.
    const change = (drive - rigid.drive) / rigid.elasticity;
    if (Math.abs(change) < 1) this.growthRate = rate * Math.exp(change);
    const share =
      Math.min(rigid.elasticity / AMPLE_ELASTICITY, 1) ** 2 * (isNearDoubleNull(now) ? 0.5 : 1);
    return (
      Math.abs(change) < MAX_EXTRAPOLATION.share &&
      this.#stepsSinceMeasured < this.#trustedSteps &&
      !hasChanged(then, now, MAX_UNMEASURED, share)
    );
  }

  #measure(plasma: Plasma): Measurement {
    const { model, supplies, solver } = this.#context;
    const outcome = orFailure(() => this.#rateOf(plasma));
    const rate = outcome instanceof PlasmaFailure ? undefined : outcome;
    const step = new CircuitStep(
      model.circuits,
      supplies.driven,
      1 / (isFollowable(rate) ? rate : WATCH.rate),
    );
    return { plasma, rate, step, rigid: rigidBalance(solver, step, plasma.equilibrium) };
  }

  /** Corrects the present estimate by Newton's method in ln γ, first with the slope of the rigid model and then with secants. */
  #rateOf(plasma: Plasma): number {
    const point = operatingPoint(this.#context, plasma);
    const search = (from?: number): number =>
      verticalGrowthRate(point, from, SEARCH_ACCURACY, this.#deflection);
    let rate = this.growthRate;
    // One trial at an end of the range shows that a plasma is still stable, or still too fast.
    if (rate === 0) return search(MIN_GROWTH_RATE);
    if (rate === Infinity) return search(MAX_GROWTH_RATE);
    if (!isFollowable(rate)) return search();
    const { ip, topology } = plasma.equilibrium;
    // A radial field B_R pushes the plasma with the force 2πR Ip B_R.
    const forceAt = (trial: number): number =>
      TWO_PI * topology.axis.r * ip * verticalResistance(point, trial, this.#deflection);
    const { stiffness, elasticity } = this.#measured!.rigid;
    let slope = stiffness * elasticity;
    let force = forceAt(rate);
    for (let secants = 0; slope > 0; secants++) {
      const correction = clamp(-force / slope, -1, 1);
      rate *= Math.exp(correction);
      if (Math.abs(correction) < MAX_CORRECTION) return rate;
      if (secants === MAX_SECANTS) break;
      const before = force;
      force = forceAt(rate);
      slope = (force - before) / correction;
    }
    return search(rate);
  }
}
