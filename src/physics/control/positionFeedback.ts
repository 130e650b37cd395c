import type { CircuitStep } from '../conductors/circuits.ts';
import { axisMeasure, type Constraint } from '../equilibrium/constraints.ts';
import { type Actuator, type Deflection, stiffness } from '../equilibrium/linearResponse.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { PlasmaFailure } from '../errors.ts';
import type { Saturation } from '../machine/ratings.ts';
import { addScaled, between, clamp, scaled } from '../numerics/vectors.ts';
import type { RunContext } from '../run/context.ts';
import type { Controls } from '../run/controls.ts';
import { feedbackCoils } from './controlCoils.ts';
import { DelayLine } from './delayLine.ts';
import { paceOf, smoothingFor } from './delayTuning.ts';
import type { Controller, ControlStep, Linearisation } from './controller.ts';
import { wallRate } from './wallRate.ts';

/**
 * The tuning of a loop of bandwidth ω. The gain is in units of K(ω), the integral rate in units of
 * ω, and the derivative time in units of 1/ω.
 */
const TUNING = {
  r: { gain: 1.5, integral: 0.4, derivative: 0 },
  z: { gain: 2, integral: 0.2, derivative: 0.3 },
};
/** The vertical loop is this many times faster than the instability, and than the wall. */
const VERTICAL_SPEED = 2.5;
/** The derivative is filtered over this share of the derivative time. */
const FILTER = 0.3;
/** A reference moves at most this many minor radii in a wall time, since the field must get through the wall. */
const SLEW = 0.2;
/**
 * The radial loop's gain is lowered, at most to this share, until its supplies can answer a motion
 * at this share of the reference's greatest speed.
 */
const RATED_GAIN = { leastShare: 0.2, speed: 0.15 };
/** A delay in which the instability grows by less than this share does not limit the time step. */
const MAX_IGNORED_GROWTH = 0.01;

interface Loop extends Actuator {
  /** The currents [A] of one ampere-turn of effort. */
  pattern: Float64Array;
  /** The position that the loop is to reach unless a step gives another [m]. */
  setPoint?: number;
  /** The position that the loop follows now, on its way to the set point [m]. */
  reference: number;
  /** The filtered velocity of the axis [m/s]. */
  velocity: number;
  /** The loop's bandwidth ω [1/s]. */
  bandwidth: number;
  /** The gain [A·turns/m] divided by Ip, to which it is proportional. */
  gain?: number;
  /** The time over which the effort is smoothed on its way to the supplies [s]. */
  smoothing: number;
  /** How the plasma gave way to a fast and to a slow motion when the loop was last tuned. */
  deflections: Record<'fast' | 'slow', Deflection>;
}

const derivativeTime = ({ direction, bandwidth }: Loop): number =>
  TUNING[direction].derivative / bandwidth;

/** The factor by which the filtered derivative raises a loop's gain at a rate [1/s]. */
const leadAt = (loop: Loop, rate: number): number =>
  1 + 1 / (FILTER + 1 / (derivativeTime(loop) * rate));

/** The share of the way to the effort that its smoothed value goes in an implicit step of `dt` [s]. */
const smoothedShare = ({ smoothing }: Loop, dt: number): number => dt / (smoothing + dt);

/** Whether none of a loop's supplies can follow an effort of this sign. */
const isBlocked = (
  { pattern }: Loop,
  effort: number,
  saturations: readonly Saturation[] = [],
): boolean =>
  pattern.every(
    (current, k) =>
      current === 0 ||
      saturations.some(({ circuit, side }) => circuit === k && side * current * effort > 0),
  );

/**
 * PID control of the axis through the control coils. It is tuned on the machine's own response K(s),
 * the effort that a motion exp(st) takes. It acts on changes of effort, and only its integral term
 * sees the reference, so that neither a new reference nor new gains kick the coils.
 */
export class PositionFeedback implements Controller {
  readonly #context: RunContext;
  readonly #timeStep: number;
  readonly #loops: Loop[];
  /** The greatest speed of a reference [m/s]. */
  #slewRate = 0;
  #growthRate = 0;
  #efforts: Float64Array;
  /** The efforts after smoothing, and those on their way to the supplies. */
  #smoothed: Float64Array;
  readonly #delayed: DelayLine;
  readonly #responses = new WeakMap<CircuitStep, Float64Array[]>();

  /** @param efforts What each loop already does at the start, in ampere-turns. */
  constructor(context: RunContext, timeStep: number, start: Equilibrium, efforts?: Float64Array) {
    this.#context = context;
    this.#timeStep = timeStep;
    this.#loops = feedbackCoils(context.configuration).map(({ direction, pattern, reference }) => ({
      direction,
      pattern,
      currents: (step) => context.supplies.response(step, pattern),
      setPoint: reference,
      reference: start.topology.axis[direction],
      velocity: 0,
      bandwidth: 1,
      smoothing: 0,
      deflections: { fast: {}, slow: {} },
    }));
    this.#efforts = efforts ?? new Float64Array(this.#loops.length);
    this.#smoothed = this.#efforts;
    this.#delayed = new DelayLine(context.configuration.supplyDelay, this.#efforts);
  }

  /** The sum of each loop's efforts so far, in ampere-turns. */
  get efforts(): Float64Array {
    return this.#efforts;
  }

  holdsHeight(): boolean {
    const { supplyDelay } = this.#context.configuration;
    const isLate = supplyDelay > 0 && supplyDelay * this.#growthRate > MAX_IGNORED_GROWTH;
    return !isLate && this.#loops.some(({ direction }) => direction === 'z');
  }

  /**
   * The fast vertical loop is tuned with R free, and the radial one with Z held. The radial one is
   * no faster than the wall, because beyond that the outer coils first push the wrong way.
   */
  tune({ point, growthRate, minorRadius }: Linearisation): void {
    const loops = this.#loops;
    if (loops.length === 0) return;
    this.#growthRate = growthRate;
    const wall = wallRate(this.#context.model, point.state) || 1 / this.#timeStep;
    this.#slewRate = SLEW * minorRadius * wall;
    const instability = Number.isFinite(growthRate) ? growthRate : 0;
    const { supplyDelay } = this.#context.configuration;
    const pace = paceOf(wall, supplyDelay);
    for (const [k, loop] of loops.entries()) {
      const bandwidth =
        loop.direction === 'r' ? pace : VERTICAL_SPEED * Math.max(instability, pace);
      const response = (rate: number, motion: 'fast' | 'slow'): number =>
        stiffness(point, loops.slice(k), rate, loop.deflections[motion]);
      const fast = response(bandwidth, 'fast');
      // Coils inside the wall need little for a fast motion, but must still outweigh the steady pull.
      const pull =
        loop.direction === 'z' && instability > pace
          ? Math.abs(response(instability / 10, 'slow'))
          : 0;
      const gain = TUNING[loop.direction].gain * Math.max(Math.abs(fast), pull);
      const share = loop.direction === 'r' ? this.#ratedShare(loop, gain) : 1;
      loop.gain = (share * gain * Math.sign(fast)) / point.state.ip;
      loop.bandwidth = bandwidth;
      loop.smoothing = smoothingFor(supplyDelay, (rate) =>
        Math.abs((share * gain * leadAt(loop, rate)) / stiffness(point, loops.slice(k), rate)),
      );
    }
  }

  addOffsets(currents: Float64Array): void {
    const applied = this.#delayed.output();
    for (const [k, { pattern }] of this.#loops.entries()) addScaled(currents, applied[k], pattern);
  }

  /** The control law over one implicit step, solved for the position at its end. */
  constraints({ step, before, controls }: ControlStep): Constraint[] {
    const { dt } = step;
    const responses = this.#responses.get(step) ?? this.#loops.map((loop) => loop.currents(step));
    this.#responses.set(step, responses);
    const applied = this.#delayed.output();
    const due = this.#delayed.output(dt);
    // This share of the step's own effort gets through the delay before the step ends.
    const prompt = Math.max(1 - this.#context.configuration.supplyDelay / dt, 0);
    return this.#loops.map((loop, k) => {
      const { direction, gain } = loop;
      if (gain === undefined)
        throw new PlasmaFailure(
          'the feedback has no gains, as the equilibrium gives no steady response to the control coils',
        );
      const position = before.topology.axis[direction];
      const reference = this.#nextReference(loop, controls, dt);
      // The integral rests while it would only wind up against saturated supplies.
      const integral = isBlocked(loop, gain * (reference - position), before.saturations)
        ? 0
        : TUNING[direction].integral * loop.bandwidth * dt;
      const lead = derivativeTime(loop) / (FILTER * derivativeTime(loop) + dt);
      const weight = 1 + lead + integral;
      // With a target shape the signals carry the reference's motion, which the loop must not resist.
      const carried = controls.target?.shape ? reference - loop.reference : 0;
      const pull = carried + lead * loop.velocity * dt + integral * (reference - position);
      const passed = prompt * smoothedShare(loop, dt);
      const withheld = this.#efforts[k] - this.#smoothed[k];
      return {
        measure: axisMeasure(direction),
        target: position + pull / weight,
        currents: scaled(responses[k], passed),
        pending: scaled(responses[k], due[k] - applied[k] + passed * withheld),
        compliance: -1 / (gain * before.ip * weight),
      };
    });
  }

  accept(
    { step: { dt }, before, controls }: ControlStep,
    after: Equilibrium,
    efforts: Float64Array,
  ): void {
    this.#efforts = this.#efforts.map((effort, k) => effort + efforts[k]);
    this.#smoothed = this.#smoothed.map((effort, k) =>
      between(effort, this.#efforts[k], smoothedShare(this.#loops[k], dt)),
    );
    this.#delayed.push(dt, this.#smoothed);
    for (const loop of this.#loops) {
      const moved = after.topology.axis[loop.direction] - before.topology.axis[loop.direction];
      const filter = FILTER * derivativeTime(loop);
      loop.reference = this.#nextReference(loop, controls, dt);
      loop.velocity = (filter * loop.velocity + moved) / (filter + dt);
    }
  }

  /** The share of a gain [A·turns/m] that the voltage ratings allow. */
  #ratedShare({ pattern }: Loop, gain: number): number {
    const { model, supplies } = this.#context;
    const flux = model.circuits.linkedFlux(pattern);
    const effortRate = gain * RATED_GAIN.speed * this.#slewRate;
    const shares = supplies.rated
      .filter(({ circuit }) => pattern[circuit] !== 0)
      .map(({ circuit, maxVoltage }) => maxVoltage / Math.abs(flux[circuit] * effortRate));
    return Math.max(Math.min(1, ...shares), RATED_GAIN.leastShare);
  }

  #nextReference({ direction, setPoint, reference }: Loop, controls: Controls, dt: number): number {
    const wanted = controls.axis[direction] ?? setPoint ?? reference;
    return clamp(wanted, reference - this.#slewRate * dt, reference + this.#slewRate * dt);
  }
}
