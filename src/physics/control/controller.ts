import type { CircuitStep } from '../conductors/circuits.ts';
import type { Constraint } from '../equilibrium/constraints.ts';
import type { OperatingPoint } from '../equilibrium/linearResponse.ts';
import type { ConstrainedEquilibrium } from '../equilibrium/staticEquilibrium.ts';
import type { Controls } from '../run/controls.ts';

/** A time step that is about to be solved. */
export interface ControlStep {
  step: CircuitStep;
  before: ConstrainedEquilibrium;
  controls: Controls;
}

/** What a controller needs to know of the plasma to choose its gains. */
export interface Linearisation {
  point: OperatingPoint;
  /** The growth rate of the vertical instability [1/s]. */
  growthRate: number;
  /** The plasma's minor radius [m]. */
  minorRadius: number;
}

/**
 * A controller states its law as constraints, which are solved together with the equilibrium at the
 * end of the step. It therefore has no delay of its own that would limit the time step.
 */
export interface Controller {
  /**
   * The controller's law for one step. This must change nothing, since a step can be tried again.
   *
   * @throws PlasmaFailure if the controller cannot act
   */
  constraints(at: ControlStep): Constraint[];
  /** Whether the controller holds the vertical position under these controls. */
  holdsHeight(controls: Controls): boolean;
  /** Adds the currents [A] that its past efforts have left in the supplies' demands. */
  addOffsets?(currents: Float64Array): void;
  /** Takes note of a step that succeeded. `efforts` has a value for each of its constraints. */
  accept?(at: ControlStep, after: ConstrainedEquilibrium, efforts: Float64Array): void;
  /** Chooses the gains. It is called at the start, and whenever the plasma has changed much. */
  tune?(linearisation: Linearisation): void;
}
