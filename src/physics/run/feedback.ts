import { CircuitStep } from '../conductors/circuits.ts';
import type { Direction } from '../conductors/conductorField.ts';
import { type Actuator, type OperatingPoint, stiffness } from '../equilibrium/linearResponse.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import type { Hold } from '../equilibrium/surroundings.ts';
import { solveDense } from '../numerics/linearSystems.ts';
import { addScaled, dot, scaled } from '../numerics/vectors.ts';
import type { Controls } from './schedule.ts';
import type { Setting } from './setting.ts';

/** The bandwidth ω is this many times the growth rate or the wall's decay rate, whichever is more. */
const BANDWIDTH = 2.5;
const LOOP_GAIN = 2;
/** The integral rate over ω, and the derivative time times ω. */
const INTEGRAL = 0.2;
const DERIVATIVE = 0.3;

/**
 * PID control of the axis through the control coils, tuned on the machine's own response: with K(s)
 * the effort that a motion exp(st) takes, effort = −2 K(ω) (x + 0.3 ẋ/ω + 0.2 ω ∫(x − reference) dt).
 * It acts on changes of effort, so that neither a new reference nor new gains kick the coils.
 */
export class Feedback {
  private readonly setting: Setting;
  private readonly actuators: Actuator[];
  private readonly start: Record<Direction, number>;
  /** Ampere-turns, for each direction. */
  private readonly efforts: Float64Array;
  private readonly velocity: Float64Array;
  private bandwidth = 1;
  /** The inverse of the gain, times Ip, to which the gain is proportional. */
  private compliance: number[][] = [];
  private readonly responses = new WeakMap<CircuitStep, Float64Array[]>();

  constructor(setting: Setting, start: Equilibrium, efforts?: Float64Array) {
    const { length } = setting.controlCoils;
    this.setting = setting;
    this.start = start.topology.axis;
    this.efforts = efforts?.slice(0, length) ?? new Float64Array(length);
    this.velocity = new Float64Array(length);
    this.actuators = setting.controlCoils.map(({ direction, pattern }) => ({
      direction,
      currents: (step) => this.response(step, pattern),
    }));
  }

  get isTuned(): boolean {
    return this.compliance.length === this.actuators.length;
  }

  /** @param growthRate of the vertical instability [1/s] */
  tune(point: OperatingPoint, growthRate: number): void {
    const { actuators } = this;
    if (actuators.length === 0) return;
    const fastest = Math.max(
      Number.isFinite(growthRate) ? growthRate : 0,
      this.wallRate(point.state),
    );
    const bandwidth = fastest > 0 ? BANDWIDTH * fastest : 1 / this.setting.input.time_step;
    const gain = stiffness(point, actuators, bandwidth);
    const columns = gain.map((_, k) =>
      solveDense(
        gain,
        gain.map((_row, i) => Number(i === k)),
      ),
    );
    this.compliance = gain.map((_, i) =>
      columns.map((column) => (column[i] * point.state.ip) / LOOP_GAIN),
    );
    this.bandwidth = bandwidth;
  }

  /** The currents [A] that the efforts so far add to the control coils. */
  offsets(): Float64Array {
    const currents = new Float64Array(this.setting.model.field.size);
    this.setting.controlCoils.forEach(({ pattern }, k) =>
      addScaled(currents, this.efforts[k], pattern),
    );
    return currents;
  }

  /** The control law over one implicit step, solved for the position at its end. */
  holds(step: CircuitStep, before: Equilibrium, controls: Controls): Hold[] {
    if (!this.responses.has(step))
      this.responses.set(
        step,
        this.actuators.map((actuator) => actuator.currents(step)),
      );
    const integral = INTEGRAL * this.bandwidth * step.dt;
    const lead = DERIVATIVE / this.bandwidth;
    const weight = 1 + lead / step.dt + integral;
    return this.actuators.map(({ direction }, k) => {
      const position = before.topology.axis[direction];
      const reference = this.setting.reference(direction, controls) ?? this.start[direction];
      return {
        direction,
        target: position + (lead * this.velocity[k] + integral * (reference - position)) / weight,
        currents: this.responses.get(step)![k],
        compliance: this.compliance[k].map((value) => -value / (before.ip * weight)),
      };
    });
  }

  /** Takes note of a step that was solved with `holds` first among its own. */
  accept(before: Equilibrium, after: Equilibrium & { efforts: Float64Array }, dt: number): void {
    this.actuators.forEach(({ direction }, k) => {
      this.efforts[k] += after.efforts[k];
      this.velocity[k] = (after.topology.axis[direction] - before.topology.axis[direction]) / dt;
    });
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
