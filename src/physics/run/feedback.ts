import { CircuitStep } from '../conductors/circuits.ts';

import { type Actuator, type OperatingPoint, stiffness } from '../equilibrium/linearResponse.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import type { Hold } from '../equilibrium/surroundings.ts';
import { addScaled, clamp, dot, scaled } from '../numerics/vectors.ts';
import type { Controls } from './schedule.ts';
import type { Setting } from './setting.ts';

/** For a loop of bandwidth ω: the gain over K(ω), the integral rate over ω, and the derivative time times ω. */
const TUNING = {
  r: { gain: 1.5, integral: 0.4, derivative: 0 },
  z: { gain: 2, integral: 0.2, derivative: 0.3 },
};
/** The vertical loop is this much faster than the instability, and than the wall. */
const VERTICAL_SPEED = 2.5;
/** The derivative's filter, as a share of the derivative time. */
const FILTER = 0.3;
/** A reference moves no further than this in a wall time, in minor radii, since the field must get through. */
const SLEW = 0.2;

interface Loop extends Actuator {
  /** Ampere-turns. */
  effort: number;
  /** Where the reference has got to [m]. */
  reference: number;
  /** Filtered [m/s]. */
  velocity: number;
  /** ω [1/s], and the gain [A·turns/m] over Ip, to which it is proportional. */
  bandwidth: number;
  gain?: number;
}

const derivativeTime = ({ direction, bandwidth }: Loop): number =>
  TUNING[direction].derivative / bandwidth;

/**
 * PID control of the axis through the control coils, tuned on the machine's own response K(s), the
 * effort that a motion exp(st) takes. It acts on changes of effort, and only its integral term sees
 * the reference, so that neither a new reference nor new gains kick the coils.
 */
export class Feedback {
  private readonly setting: Setting;
  private readonly loops: Loop[];
  /** [m/s] */
  private fastestMove = 0;
  private readonly responses = new WeakMap<CircuitStep, Float64Array[]>();

  constructor(setting: Setting, start: Equilibrium, efforts?: Float64Array) {
    this.setting = setting;

    this.loops = setting.controlCoils.map(({ direction, pattern }, k) => ({
      direction,
      currents: (step) => this.response(step, pattern),
      effort: efforts?.[k] ?? 0,
      reference: start.topology.axis[direction],
      velocity: 0,
      bandwidth: 1,
    }));
  }

  get isTuned(): boolean {
    return this.loops.every(({ gain }) => gain !== undefined);
  }

  /**
   * The fast vertical loop is tuned with R free, and the radial one with Z held. The radial one is
   * no faster than the wall, beyond which outer coils first push the wrong way.
   *
   * @param growthRate of the vertical instability [1/s]
   */
  tune(point: OperatingPoint, growthRate: number, minorRadius: number): void {
    const { loops } = this;
    if (loops.length === 0) return;
    const wall = this.wallRate(point.state) || 1 / this.setting.input.time_step;
    this.fastestMove = SLEW * minorRadius * wall;
    const instability = Number.isFinite(growthRate) ? growthRate : 0;
    loops.forEach((loop, k) => {
      const bandwidth =
        loop.direction === 'r' ? wall : VERTICAL_SPEED * Math.max(instability, wall);
      const response = (rate: number): number => stiffness(point, loops.slice(k), rate);
      const fast = response(bandwidth);
      // Coils inside the wall need little for a fast motion, but must still outweigh the steady pull.
      const pull =
        loop.direction === 'z' && instability > wall ? Math.abs(response(instability / 10)) : 0;
      loop.gain =
        (TUNING[loop.direction].gain * Math.sign(fast) * Math.max(Math.abs(fast), pull)) /
        point.state.ip;
      loop.bandwidth = bandwidth;
    });
  }

  /** The currents [A] that the efforts so far add to the control coils. */
  offsets(): Float64Array {
    const currents = new Float64Array(this.setting.model.field.size);
    this.setting.controlCoils.forEach(({ pattern }, k) =>
      addScaled(currents, this.loops[k].effort, pattern),
    );
    return currents;
  }

  /** The control law over one implicit step, solved for the position at its end. */
  holds(step: CircuitStep, before: Equilibrium, controls: Controls): Hold[] {
    const { loops } = this;
    const { dt } = step;
    if (!this.responses.has(step))
      this.responses.set(
        step,
        loops.map((loop) => loop.currents(step)),
      );
    return loops.map((loop, k) => {
      const { direction } = loop;
      const integral = TUNING[direction].integral * loop.bandwidth * dt;
      const lead = derivativeTime(loop) / (FILTER * derivativeTime(loop) + dt);
      const weight = 1 + lead + integral;
      const position = before.topology.axis[direction];
      const reference = this.nextReference(loop, controls, dt);
      return {
        direction,
        target: position + (lead * loop.velocity * dt + integral * (reference - position)) / weight,
        currents: this.responses.get(step)![k],
        compliance: -1 / (loop.gain! * before.ip * weight),
      };
    });
  }

  /** Takes note of a step that was solved with `holds` first among its own. */
  accept(
    before: Equilibrium,
    after: Equilibrium & { efforts: Float64Array },
    controls: Controls,
    dt: number,
  ): void {
    this.loops.forEach((loop, k) => {
      const moved = after.topology.axis[loop.direction] - before.topology.axis[loop.direction];
      const filter = FILTER * derivativeTime(loop);
      loop.effort += after.efforts[k];
      loop.reference = this.nextReference(loop, controls, dt);
      loop.velocity = (filter * loop.velocity + moved) / (filter + dt);
    });
  }

  private nextReference({ direction, reference }: Loop, controls: Controls, dt: number): number {
    const wanted = this.setting.reference(direction, controls) ?? reference;
    return clamp(wanted, reference - this.fastestMove * dt, reference + this.fastestMove * dt);
  }

  /** A voltage supply applies what would give the control coils that current in vacuum. */
  private response(step: CircuitStep, pattern: Float64Array): Float64Array {
    const none = new Float64Array(pattern.length);
    if (this.setting.input.control_mode !== 1) return step.solve(none, pattern);
    const { circuits } = step;
    const voltSeconds = circuits
      .linkedFlux(pattern)
      .map((flux, k) =>
        pattern[k] === 0 ? 0 : flux + step.dt * circuits.resistance[k] * pattern[k],
      );
    return step.solve(voltSeconds, none);
  }

  /** R/L [1/s] of the eddy currents that a sudden change of the plasma current induces; 0 without any. */
  private wallRate({ coupling }: Equilibrium): number {
    const { circuits, machine, field } = this.setting.model;
    if (machine.passives.length === 0) return 0;
    const sudden = new CircuitStep(
      circuits,
      machine.circuits.map((_, k) => k),
      0,
    );
    const eddies = sudden.solve(scaled(coupling, -1), new Float64Array(field.size));
    const heat = dot(
      circuits.resistance,
      eddies.map((current) => current * current),
    );
    return heat / dot(circuits.linkedFlux(eddies), eddies);
  }
}
