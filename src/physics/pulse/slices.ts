/** A pulse is designed at a few moments, its slices. Currents count along the plasma current. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import type { StrikeTargets } from '../design/strikeTargets.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import type { ShapeErrors } from '../inverse/shapeErrors.ts';
import type { Controls } from '../run/controls.ts';
import type { Plasma } from '../run/plasma.ts';

/** What is asked for at one moment. */
export interface SliceRequest {
  /** The time since the start [s], and the magnitude of the plasma current [A]. */
  time: number;
  ip: number;
  shape: PlasmaShape;
  strikes: StrikeTargets;
  /** The heating and the density. */
  controls: Controls;
}

export interface Slice extends SliceRequest {
  errors: ShapeErrors;
  plasma: Plasma;
  /** The flux on the boundary [Wb/rad] that drives the current, but for one constant of the whole pulse. */
  drivingFlux: number;
  /** The flux [Wb] that the plasma's resistance has taken since the start. */
  consumedFlux: number;
}

/** The flux [Wb/rad] that an equilibrium has on a slice's target. */
export const levelOf = (errors: ShapeErrors, { psi }: Equilibrium): number =>
  errors.of(psi).at(-1)! / errors.perFlux;
