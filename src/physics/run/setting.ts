import { contains } from '../../geometry/polygon.ts';
import { feedbackDirections } from '../../model/simulation/enabling.ts';
import type { SimulationInput } from '../../model/simulation/schema.ts';
import type { Direction } from '../conductors/conductorField.ts';
import { EquilibriumSolver } from '../equilibrium/solver.ts';
import type { Hold } from '../equilibrium/surroundings.ts';
import { InputError } from '../errors.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { type RadialGrid, radialGrid } from '../transport/radialGrid.ts';
import type { Controls } from './schedule.ts';

/** The coils that move the axis in one direction. */
export interface ControlCoils {
  direction: Direction;
  /** The currents [A] of one ampere-turn of effort. */
  pattern: Float64Array;
}

/** What stays the same throughout a run. */
export class Setting {
  readonly model: MachineModel;
  readonly input: SimulationInput;
  readonly solver: EquilibriumSolver;
  readonly radial: RadialGrid;
  /** The circuits whose currents the signals impose. The others obey their circuit equations. */
  readonly driven: number[];
  readonly controlCoils: ControlCoils[];

  /** @throws InputError where the input does not suit the machine */
  constructor(model: MachineModel, input: SimulationInput) {
    const { circuits, limiter } = model.machine;
    if (!contains(limiter, input.r_mag, input.z_mag)) {
      throw new InputError(
        'r_mag',
        `and z_mag put the axis at R = ${input.r_mag} m, Z = ${input.z_mag} m, outside the limiter`,
      );
    }
    const lossless = circuits.find(({ resistance }) => resistance === 0);
    if (input.control_mode === 1 && lossless) {
      throw new InputError(
        'control_mode',
        `1 starts each current as V/R, but ${lossless.name} has no resistance`,
      );
    }
    this.model = model;
    this.input = input;
    this.solver = new EquilibriumSolver(model.domain, model.field);
    this.radial = radialGrid(input.profile_size, input.grid_coef);
    const supplied = circuits.map((_, k) => k).filter((k) => !input.passive_coils?.includes(k + 1));
    this.driven = input.control_mode === 1 ? [] : supplied;
    this.controlCoils = feedbackDirections(input).map((direction) => this.coilsFor(direction));
    for (const { direction } of this.controlCoils) this.checkReference(direction);
  }

  /** The vector of currents that signals hold in a steady state. */
  steadyCurrents(signals: readonly number[]): Float64Array {
    const currents = new Float64Array(this.model.field.size);
    this.model.machine.circuits.forEach(({ resistance, referenceTurns }, k) => {
      currents[k] = signals[k] / (this.input.control_mode === 1 ? resistance : referenceTurns);
    });
    return currents;
  }

  /** Where the feedback is to bring the axis [m], if the input says. */
  reference(direction: Direction, controls: Controls): number | undefined {
    const centimetres = this.input[`${direction}_control_ref`];
    return (
      controls[`${direction}_evolution`] ??
      (centimetres === undefined ? undefined : centimetres / 100)
    );
  }

  /** The artificial fields that hold the axis in the directions that no feedback covers. */
  artificialHolds(controls: Controls): Hold[] {
    const virtual = this.input.virtual_stability_key === 1 ? this.input.z_mag : undefined;
    const targets = { r: controls.r_evolution, z: controls.z_evolution ?? virtual };
    return (['r', 'z'] as const).flatMap((direction) => {
      const target = targets[direction];
      if (target === undefined || this.controlCoils.some((coils) => coils.direction === direction))
        return [];
      return [{ direction, target, currents: this.model.field.artificial(direction) }];
    });
  }

  /** Why a step's position cannot be meant, if so. */
  misplacedAxis(controls: Controls): string | undefined {
    const direction = (['r', 'z'] as const).find((way) =>
      this.isOffGrid(way, controls[`${way}_evolution`]),
    );
    return (
      direction &&
      `${direction}_evolution is in metres, and ${controls[`${direction}_evolution`]} m lies outside the limiter.`
    );
  }

  private isOffGrid(direction: Direction, position?: number): boolean {
    const { grid } = this.model;
    return (
      position !== undefined &&
      (position < grid[`${direction}Min`] || position > grid[`${direction}Max`])
    );
  }

  private checkReference(direction: Direction): void {
    const reference = this.reference(direction, {});
    if (this.isOffGrid(direction, reference)) {
      throw new InputError(
        `${direction}_control_ref`,
        `is in cm, and ${reference!.toPrecision(3)} m lies outside the limiter`,
      );
    }
  }

  /** Each chosen coil takes its weight, with the sign that makes all push the same way. */
  private coilsFor(direction: Direction): ControlCoils {
    const { input, model } = this;
    const chosen = input[`${direction}_control_coils`];
    const slope = (way: Direction): Float64Array =>
      model.field.response(model.domain.sampler.stencil(input.r_mag, input.z_mag, way));
    const [push, sideways] = [slope(direction), slope(direction === 'r' ? 'z' : 'r')];
    const pattern = new Float64Array(model.field.size);
    model.machine.circuits.forEach(({ referenceTurns }, k) => {
      const weight = chosen
        ? Number(chosen.includes(k + 1))
        : (input[`${direction}_coefficients`]?.[k] ?? 0);
      const isUseful =
        Math.abs(push[k]) > 1e-3 * Math.abs(sideways[k]) && !input.passive_coils?.includes(k + 1);
      if (isUseful) pattern[k] = (weight * Math.sign(push[k])) / referenceTurns;
    });
    if (pattern.every((current) => current === 0)) {
      const field = chosen ? `${direction}_control_coils` : `${direction}_coefficients`;
      throw new InputError(
        field,
        `names no coil that makes a ${direction === 'r' ? 'vertical' : 'radial'} field at the axis`,
      );
    }
    return { direction, pattern };
  }
}
